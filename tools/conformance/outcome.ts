export interface Outcome {
  /** A page is left out only if nothing has failed by the time that it asks for what is lacking. */
  verdict: 'passed' | 'failed' | 'left out';
  /** What was lacking, or the first failures. */
  reasons: string[];
  checks: number;
  failures: number;
}

/** Ends a page that needs more of a browser than its text and its canvases. */
export type Lack = (what: string) => never;

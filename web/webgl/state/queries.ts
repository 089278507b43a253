// Query objects.
import { setImmediate } from 'node:timers';
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum, nameOf } from '../errors.ts';
import { Resource, WebGLQuery } from '../objects.ts';

class Query extends Resource {
  /** That it was last begun with, or 0. */
  target = 0;
  /** Of its last run. As with a fence, WebGL hides the result until control has returned to the event loop. */
  run = { result: 0, isAvailable: false };

  constructor(c: Context) {
    super(c, WebGLQuery);
  }
}

/** The active queries. The two targets of occlusion share one. */
export class Queries {
  occlusion: Query | null = null;
  primitives: Query | null = null;
}

function kindOf(target: number): keyof Queries {
  if (target === GL.ANY_SAMPLES_PASSED || target === GL.ANY_SAMPLES_PASSED_CONSERVATIVE) return 'occlusion';
  return target === GL.TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN ? 'primitives' : failEnum('target', target);
}

function activeAt(c: Context, target: number): Query | null {
  const query = c.queries[kindOf(target)];
  return query?.target === target ? query : null;
}

const isActive = (c: Context, query: Query) => query.target !== 0 && activeAt(c, query.target) === query;

export const createQuery = (c: Context): Query => new Query(c);

export const isQuery = (c: Context, query: Query | null): boolean => c.isLive(query) && query.target !== 0;

export function deleteQuery(c: Context, query: Query | null): void {
  if (!c.mayDelete(query)) return;
  if (isActive(c, query)) endQuery(c, query.target);
  query.delete();
}

export function beginQuery(c: Context, target: number, query: Query): void {
  c.check(query);
  const kind = kindOf(target);
  if (c.queries[kind]) fail(GL.INVALID_OPERATION, 'a query of that kind is already active');
  if (query.target && kindOf(query.target) !== kind) {
    fail(GL.INVALID_OPERATION, `the query has been used for ${nameOf(query.target)}`);
  }
  query.target = target;
  query.run = { result: 0, isAvailable: false };
  c.queries[kind] = query;
}

export function endQuery(c: Context, target: number): void {
  const { run } = activeAt(c, target) ?? fail(GL.INVALID_OPERATION, 'no query is active for that target');
  c.queries[kindOf(target)] = null;
  setImmediate(() => (run.isAvailable = true));
}

export function getQuery(c: Context, target: number, name: number): Query | null {
  return name === GL.CURRENT_QUERY ? activeAt(c, target) : failEnum('parameter', name);
}

export function getQueryParameter(c: Context, query: Query, name: number): boolean | number {
  c.check(query);
  if (!query.target) fail(GL.INVALID_OPERATION, 'the query has never been begun');
  if (isActive(c, query)) fail(GL.INVALID_OPERATION, 'the query is still active');
  const { isAvailable, result } = query.run;
  if (name === GL.QUERY_RESULT_AVAILABLE) return isAvailable;
  if (name !== GL.QUERY_RESULT) failEnum('parameter', name);
  return isAvailable ? result : 0;
}

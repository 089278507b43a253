/** What the learner has done. It stays in this browser. */
import type { ShaderSource } from '../../lib/types.ts';
import { local } from '../storage.ts';

/** Kept here as well, for a browser whose storage is blocked. */
const passedOnThisPage = new Set<string>();

const hasPassed = (name: string) =>
  passedOnThisPage.has(name) || local.get(`exercise.${name}.passed`) !== undefined;

/** Shows the badge of each exercise, and each lesson, that is done. */
export function showProgress(): void {
  for (const badge of document.querySelectorAll<HTMLElement>('[data-exercises]')) {
    badge.hidden = !badge.dataset.exercises?.split(' ').every(hasPassed);
  }
}

export function recordPass(name: string): void {
  passedOnThisPage.add(name);
  local.set(`exercise.${name}.passed`, 'yes');
  showProgress();
}

export function loadDraft(name: string, start: ShaderSource): ShaderSource {
  return {
    fragment: local.get(`exercise.${name}.fragment`) ?? start.fragment,
    vertex: start.vertex && (local.get(`exercise.${name}.vertex`) ?? start.vertex),
  };
}

/** Returns whether the browser kept it. */
export function saveDraft(name: string, { fragment, vertex }: ShaderSource): boolean {
  return local.set(`exercise.${name}.fragment`, fragment) && local.set(`exercise.${name}.vertex`, vertex);
}

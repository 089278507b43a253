/** What outlasts a reload: edited shaders, for every tab, and each tab's own scene. */
import type { Draft, DraftStore, LiveScene, Snapshot } from '../../elements/index.ts';
import type { Backend } from '../../lib/types.ts';
import { local, session } from '../storage.ts';

/** Storage can hold anything: what is not ours, or is damaged, counts as nothing. */
function parse(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? 'null');
  } catch {
    return null;
  }
}

const isDraft = (draft: Partial<Draft> | null): draft is Draft =>
  Boolean(draft?.origin && draft.good) &&
  typeof draft?.text?.fragment === 'string' &&
  typeof draft.text.vertex === 'string';

/** Where storage is blocked or full, drafts are kept for this visit, and `onUnsaved` is told once. */
export function savedDrafts(onUnsaved: () => void): DraftStore {
  let drafts: Draft[] | undefined;
  let warned = false;
  // Another tab has written.
  addEventListener('storage', () => {
    if (!warned) drafts = undefined;
  });
  return {
    read() {
      if (drafts) return drafts;
      const saved = parse(local.get('drafts'));
      return (drafts = Array.isArray(saved) ? (saved as Partial<Draft>[]).filter(isDraft) : []);
    },
    write(changed) {
      drafts = changed;
      if (local.set('drafts', JSON.stringify(changed)) || warned) return;
      warned = true;
      onUnsaved();
    },
  };
}

type Session = Snapshot & { backend: Backend };

export function saveSession(live: LiveScene): void {
  session.set('scene', JSON.stringify({ ...live.snapshot(), backend: live.options.backend }));
}

/** Taken out as it is read, so that a scene which never draws is not tried a second time. */
export function takeSession(): Session | undefined {
  const saved = parse(session.get('scene')) as Partial<Session> | null;
  session.set('scene', undefined);
  return saved?.scene && saved.origin ? (saved as Session) : undefined;
}

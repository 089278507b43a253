/** Browser storage, which may be blocked or full. Keys are prefixed with `shadescope.`. */
function store(area: 'localStorage' | 'sessionStorage') {
  return {
    get(key: string): string | undefined {
      try {
        return window[area].getItem(`shadescope.${key}`) ?? undefined;
      } catch {
        return undefined;
      }
    },

    /** Returns whether the value was kept. No value removes the key. */
    set(key: string, value: string | undefined): boolean {
      try {
        if (value === undefined) window[area].removeItem(`shadescope.${key}`);
        else window[area].setItem(`shadescope.${key}`, value);
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** Shared by all tabs, and kept. */
export const local = store('localStorage');

/** For this tab, across reloads. */
export const session = store('sessionStorage');

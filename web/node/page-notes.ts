/** How a page of `installGlobals` tells a snapshot what it has yet to do. Their two entry points share no state. */
export const PAGE_NOTES = Symbol.for('shadescope.pageNotes');

export const pageHost = globalThis as { [PAGE_NOTES]?: () => string[] };

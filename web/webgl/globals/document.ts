/** For plain Node: as much of a page as it takes to make a canvas or a picture, attach it and find it again. */
import type { Changes } from './changes.ts';

const [WINDOW_WIDTH, WINDOW_HEIGHT] = [1024, 768];

/** A tag, an id, or both. */
const SELECTOR = /^([a-z][a-z\d]*)?(?:#([\w-]+))?$/i;

class HTMLElement extends EventTarget {
  readonly tagName: string;
  readonly style: Record<string, string> = {};
  readonly dataset: Record<string, string> = {};
  readonly children: HTMLElement[] = [];
  parentNode: HTMLElement | null = null;
  id = '';
  private readonly attributes = new Map<string, string>();

  constructor(tag: string) {
    super();
    this.tagName = tag.toUpperCase();
  }

  get ownerDocument() {
    return globalThis.document;
  }

  get parentElement() {
    return this.parentNode;
  }

  get clientWidth() {
    return globalThis.innerWidth;
  }

  get clientHeight() {
    return globalThis.innerHeight;
  }

  get offsetWidth() {
    return this.clientWidth;
  }

  get offsetHeight() {
    return this.clientHeight;
  }

  // Events go where they are dispatched, so these have nothing to do.
  focus() {}
  setPointerCapture() {}
  releasePointerCapture() {}

  getBoundingClientRect() {
    const { clientWidth: width, clientHeight: height } = this;
    return { x: 0, y: 0, left: 0, top: 0, right: width, bottom: height, width, height };
  }

  getRootNode(): HTMLElement {
    return this.parentNode?.getRootNode() ?? this;
  }

  getAttribute(name: string) {
    return this.attributes.get(name) ?? null;
  }

  setAttribute(name: string, value: unknown) {
    this.attributes.set(name, String(value));
    if (['id', 'src', 'width', 'height'].includes(name)) Reflect.set(this, name, value);
  }

  appendChild(child: HTMLElement) {
    child.parentNode?.removeChild(child);
    child.parentNode = this;
    this.children.push(child);
    return child;
  }

  append(...children: HTMLElement[]) {
    for (const child of children) this.appendChild(child);
  }

  removeChild(child: HTMLElement) {
    if (child.parentNode !== this) throw new Error('removeChild: it is not a child of this element');
    this.children.splice(this.children.indexOf(child), 1);
    child.parentNode = null;
    return child;
  }

  remove() {
    this.parentNode?.removeChild(this);
  }

  querySelectorAll(selector: string): HTMLElement[] {
    const [whole, tag, id] = SELECTOR.exec(selector) ?? [];
    if (!whole) throw new Error(`The selector ${selector} needs a whole DOM, such as jsdom's.`);
    const matches = (child: HTMLElement) =>
      (!tag || child.tagName === tag.toUpperCase()) && (!id || child.id === id);
    return this.descendants().filter(matches);
  }

  /** A child may be a canvas from `createCanvas`, which has none. */
  protected descendants(): HTMLElement[] {
    return this.children.flatMap((child) => [child, ...(child.descendants?.() ?? [])]);
  }

  querySelector(selector: string): HTMLElement | null {
    return this.querySelectorAll(selector)[0] ?? null;
  }

  override dispatchEvent(event: Event): boolean {
    const handler: unknown = Reflect.get(this, `on${event.type}`);
    if (typeof handler === 'function') handler.call(this, event);
    super.dispatchEvent(event);
    // Node's events do not bubble, and would take each element on the way for their target.
    if (event.bubbles && !event.cancelBubble) {
      Object.defineProperty(event, 'target', { value: event.target, configurable: true });
      (this instanceof Document ? globalThis : this.parentNode)?.dispatchEvent?.(event);
    }
    return !event.defaultPrevented;
  }
}

class HTMLCanvasElement extends HTMLElement {
  width = 300;
  height = 150;
}

class HTMLImageElement extends HTMLElement {
  width = 0;
  height = 0;
}

class Document extends HTMLElement {
  readonly documentElement = this.appendChild(new HTMLElement('html'));
  readonly head = this.documentElement.appendChild(new HTMLElement('head'));
  readonly body = this.documentElement.appendChild(new HTMLElement('body'));
  readonly readyState = 'complete';
  readonly hidden = false;

  createElement(tag: string) {
    const types: Partial<Record<string, typeof HTMLElement>> = {
      canvas: HTMLCanvasElement,
      img: HTMLImageElement,
    };
    return new (types[tag.toLowerCase()] ?? HTMLElement)(tag);
  }

  createElementNS(_namespace: string, tag: string) {
    return this.createElement(tag);
  }

  getElementById(id: string) {
    return this.descendants().find((element) => id && element.id === id) ?? null;
  }
}

function Image() {
  return new HTMLImageElement('img');
}
Image.prototype = HTMLImageElement.prototype;

/** Adds whatever of a window the process lacks. `base` is the page's address. */
export function installDocument(changes: Changes, base: URL): void {
  if (typeof document === 'undefined')
    changes.set(globalThis, {
      document: new Document('#document'),
      HTMLElement,
      HTMLCanvasElement,
      HTMLImageElement,
      Image,
    });
  const events = new EventTarget();
  changes.fill(globalThis, {
    window: globalThis,
    self: globalThis,
    location: base,
    navigator: { userAgent: 'Node.js' },
    devicePixelRatio: 1,
    innerWidth: WINDOW_WIDTH,
    innerHeight: WINDOW_HEIGHT,
    addEventListener: events.addEventListener.bind(events),
    removeEventListener: events.removeEventListener.bind(events),
    dispatchEvent: events.dispatchEvent.bind(events),
    ProgressEvent: class ProgressEvent extends Event {
      constructor(type: string, { lengthComputable = false, loaded = 0, total = 0 } = {}) {
        super(type);
        Object.assign(this, { lengthComputable, loaded, total });
      }
    },
  });
}

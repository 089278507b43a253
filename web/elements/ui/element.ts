/** What every element here has in common: the design tokens, a language and, for most, a scene to follow. */
import { LitElement, type CSSResultGroup, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { Localized } from '../../lib/types.ts';
import type { LiveScene } from '../state/live-scene.ts';
import tokens from '../tokens.css' with { type: 'text' };
import { baseStyles } from './styles.ts';

/** Picks the element's language, and fills in each `{name}`. */
export type Say = (text: Localized, values?: Record<string, string | number>) => string;

/** Tokens go on the document, under the page's own rules, so that the page can override them. */
const tokenSheet = new CSSStyleSheet();
tokenSheet.replaceSync(`@layer shadescope { ${tokens} }`);
document.adoptedStyleSheets = [...document.adoptedStyleSheets, tokenSheet];

const connected = new Set<ShadeElement>();
new MutationObserver(() => {
  for (const element of connected) element.requestUpdate();
}).observe(document, { subtree: true, attributeFilter: ['lang'] });

function languageOf(element: Element): string {
  const own = element.closest('[lang]')?.getAttribute('lang');
  const root = element.getRootNode();
  return own ?? (root instanceof ShadowRoot ? languageOf(root.host) : 'en');
}

export class ShadeElement extends LitElement {
  static override styles: CSSResultGroup = baseStyles;

  protected language: keyof Localized = 'en';

  protected readonly say: Say = (text, values = {}) =>
    (text[this.language] ?? text.en).replace(/\{(\w+)\}/g, (whole, name: string) =>
      Object.hasOwn(values, name) ? String(values[name]) : whole,
    );

  override connectedCallback(): void {
    super.connectedCallback();
    connected.add(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    connected.delete(this);
  }

  protected override update(changed: PropertyValues): void {
    this.language = /^ja\b/i.test(languageOf(this)) ? 'ja' : 'en';
    super.update(changed);
  }
}

/** An element that updates whenever its `live` scene changes. */
export class LiveElement extends ShadeElement {
  @property({ attribute: false }) live!: LiveScene;

  #following?: AbortController;

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate('live', undefined);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#following?.abort();
  }

  protected override shouldUpdate(changed: PropertyValues): boolean {
    if (!(this.live as LiveScene | undefined)) return false;
    if (changed.has('live') && this.isConnected) {
      this.#following?.abort();
      this.#following = new AbortController();
      this.follow(this.#following.signal);
    }
    return true;
  }

  /** Starts listening. The signal ends it when the element leaves the page or gets another scene. */
  protected follow(signal: AbortSignal): void {
    this.live.addEventListener('change', () => this.requestUpdate(), { signal });
  }
}

/** Registers an element, unless another copy of this script has. */
export function define(name: string, element: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, element);
}

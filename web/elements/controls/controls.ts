import { css, html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { define, LiveElement } from '../ui/element.ts';
import { fieldStyles } from '../ui/field-styles.ts';
import { baseStyles } from '../ui/styles.ts';
import { paramControl } from './param-controls.ts';
import { sceneControls } from './scene-controls.ts';
import { text } from './text.ts';

/** Reads a list such as `skyColor scale(0.5, 2)`. */
export function parseControls(list: string): { name: string; args?: string[] }[] {
  return [...list.matchAll(/([^\s(),]+)(?:\(([^)]*)\))?/g)].map((match) => ({
    name: match[1],
    args: match
      .at(2)
      ?.split(',')
      .map((arg) => arg.trim()),
  }));
}

/** `<shade-controls>`: the named controls of a live scene, in as many columns as fit. */
export class ShadeControls extends LiveElement {
  static override styles = [
    baseStyles,
    fieldStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: repeat(auto-fill, minmax(min(15rem, 100%), 1fr));
        gap: 0.7rem 1.5rem;
        align-items: end;
      }
      .checks {
        display: flex;
        flex-wrap: wrap;
        grid-column: 1 / -1;
        gap: 0 1.1rem;
      }
      .euler {
        font-size: 0.75rem;
        text-align: center;
      }
      .time {
        align-items: end;
      }
      .backend {
        gap: 0.75rem;
        line-height: 1.2;
      }
      .cpu-only {
        line-height: 1.25;
      }
      .cpu-only > .note {
        font-size: 0.75rem;
      }
      .frame-time {
        position: relative;
        white-space: nowrap;
        font-variant-numeric: tabular-nums;
      }
    `,
  ];

  /** Separated by spaces. docs/studio.md lists them. */
  @property() names = 'params';

  protected override render() {
    const { live, say } = this;
    const { scene, info } = live;
    if (!scene || !info) return nothing;
    const wanted = parseControls(this.names);
    // Where the shader can change, so can its uniforms, and one that is missing is no mistake.
    const fixedShader = !live.shaders.edited && !wanted.some(({ name }) => name === 'shader');
    return wanted.map(({ name, args }) => {
      const context = { live, scene, info, say, args };
      const control = sceneControls.get(name);
      const param = info.params.find((candidate) => candidate.name === name);
      if (control) return control(context);
      if (param) return paramControl(context, param);
      return fixedShader ? html`<p class="notice">${say(text.unknown, { name })}</p>` : nothing;
    });
  }
}

define('shade-controls', ShadeControls);

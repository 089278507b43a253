import { css, html, nothing } from 'lit';
import { baseStyles, checkField, count, define, fieldStyles, LiveElement } from '../../elements/kit.ts';
import { sizeFields } from './size-fields.ts';

const text = {
  object: { en: 'Object', ja: 'オブジェクト' },
  mesh: { en: 'Mesh', ja: 'メッシュ' },
  picture: { en: 'Camera and picture', ja: 'カメラと画像' },
  meshSize: { en: '{triangles} triangles, {vertices} vertices', ja: '三角形 {triangles}、頂点 {vertices}' },
  fit: { en: 'Fit the picture to the window', ja: '画像をウィンドウに合わせる' },
};

/** `<studio-sidebar>`: every control, with the less common ones folded away. */
export class StudioSidebar extends LiveElement {
  static override styles = [
    baseStyles,
    fieldStyles,
    css`
      section,
      details {
        border-bottom: 1px solid var(--shade-line);
      }
      section,
      summary {
        padding: 0.8rem 1rem;
      }
      .stack {
        gap: 0.6rem;
      }
      details > .stack {
        padding: 0 1rem 1rem;
      }
      summary {
        display: flex;
        align-items: center;
        justify-content: space-between;
        outline-offset: -2px;
        cursor: pointer;
      }
      summary::-webkit-details-marker {
        display: none;
      }
      summary::after {
        content: '';
        width: 0.42rem;
        height: 0.42rem;
        margin-right: 0.75rem;
        border: solid;
        border-width: 0 1.5px 1.5px 0;
        rotate: -45deg;
      }
      [open] > summary::after {
        rotate: 45deg;
      }
    `,
  ];

  protected override render() {
    const { live, say } = this;
    const { scene, info } = live;
    if (!scene || !info) return nothing;
    const controls = (names: string) => html`<shade-controls .live=${live} names=${names}></shade-controls>`;
    const loaded = live.models.get(scene.model)?.info;
    const meshSize = loaded && { triangles: count(loaded.triangles), vertices: count(loaded.vertices) };
    const { width, height } = scene;
    const fit = (on: boolean) => (on ? live.release('fitted') : live.edit({ width, height }));
    return html`<section class="stack">
        ${controls('shader')} ${info.summary ? html`<p class="note">${say(info.summary)}</p>` : nothing}
        ${controls('model')} ${meshSize ? html`<p class="note">${say(text.meshSize, meshSize)}</p>` : nothing}
      </section>
      <section>${controls('params time colorSpace backdrop')}</section>
      <details open>
        <summary class="heading">${say(text.object)}</summary>
        <div class="stack">${controls('transform.scale transform.rotation transform.position')}</div>
      </details>
      <details open>
        <summary class="heading">${say(text.mesh)}</summary>
        <div class="stack">${controls('normals up twoSided')}</div>
      </details>
      <details>
        <summary class="heading">${say(text.picture)}</summary>
        <div class="stack">
          ${controls('camera.fov axes samples background')} ${checkField(say(text.fit), live.fitted, fit)}
          ${sizeFields(scene, (size) => live.edit(size), say)}
        </div>
      </details>`;
  }
}

define('studio-sidebar', StudioSidebar);

import { html, nothing } from 'lit';
import { property, queryAll, state } from 'lit/decorators.js';
import type { Image } from '../../lib/types.ts';
import type { Frame } from '../engine/frame.ts';
import { DEGREE, viewBasis } from '../state/geometry.ts';
import { define, LiveElement } from '../ui/element.ts';
import { cssColor } from '../ui/format.ts';
import { baseStyles } from '../ui/styles.ts';
import { Gestures } from './gestures.ts';
import { lightHandle, lineHandles, wipeHandle, type Size } from './handles.ts';
import { surfaceMarks } from './surface-marks.ts';
import { viewStyles } from './view-styles.ts';

const text = {
  viewport: { en: 'Viewport', ja: 'ビューポート' },
  picture: { en: 'A shaded model', ja: 'シェーディングされたモデル' },
  orbitHelp: {
    en: 'Arrow keys orbit, plus and minus zoom, and Home frames the model.',
    ja: '矢印キーで回転、プラスとマイナスでズーム、Home でモデル全体を表示します。',
  },
  inspectHelp: {
    en: 'Enter inspects a pixel: then the arrow keys move the cursor, and Escape removes it.',
    ja: 'Enter でピクセルを調べます。その間は矢印キーでカーソルが動き、Escape で終了します。',
  },
  waiting: { en: 'Starting the renderer…', ja: 'レンダラーを起動しています…' },
  showing: { en: 'Showing {name}', ja: '{name} を表示中' },
  difference: { en: 'Difference', ja: '差分' },
};

/** A picture that fills its view stops growing at 4K. */
const MOST_PIXELS = 3840 * 2160;
/** From this many CSS pixels to a pixel, pixels are drawn as squares. */
const PIXELATED_ZOOM = 3;

const painted = new WeakMap<HTMLCanvasElement, Image>();

function paint(canvas: HTMLCanvasElement, image: Image): void {
  if (painted.get(canvas) === image) return;
  painted.set(canvas, image);
  const { width, height, data } = image;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext('2d')?.putImageData(new ImageData(data, width, height), 0, 0);
}

/** `<shade-view>`: a live scene's picture, with its camera, handles and marks. The page gives it its size. */
export class ShadeView extends LiveElement {
  static override styles = [baseStyles, viewStyles];

  @property() alt = '';
  /** Whether a click inspects a pixel. */
  @property({ type: Boolean, reflect: true }) inspectable = false;
  /** Whether the view takes every touch and turn of the wheel, as it may where the page does not scroll. */
  @property({ type: Boolean, reflect: true }) immersive = false;
  /** Whether the light has a handle. */
  @property({ type: Boolean }) light = false;
  @property({ type: Boolean }) pixelated = false;

  @state() private room: Size = { width: 0, height: 0 };
  @queryAll('canvas') private canvases!: NodeListOf<HTMLCanvasElement>;

  readonly #gestures = new Gestures(this);

  protected override follow(signal: AbortSignal): void {
    super.follow(signal);
    const { live } = this;
    const resizes = new ResizeObserver(() => this.#measure());
    const sightings = new IntersectionObserver(
      (entries) => live.setVisible(entries[entries.length - 1].isIntersecting),
      { rootMargin: '200px' },
    );
    resizes.observe(this);
    sightings.observe(this);
    this.#followDensity(signal);
    signal.addEventListener('abort', () => {
      resizes.disconnect();
      sightings.disconnect();
      live.setVisible(false);
    });
  }

  /** A window that moves to another screen changes its density but not its size. */
  #followDensity(signal: AbortSignal): void {
    const onChange = () => {
      this.#measure();
      this.#followDensity(signal);
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', onChange, {
      once: true,
      signal,
    });
  }

  #measure(): void {
    const { clientWidth: width, clientHeight: height } = this;
    if (width === 0 || height === 0) return;
    this.room = { width, height };
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    this.live.setViewport(Math.ceil(width * density), Math.ceil(height * density));
  }

  protected override updated(): void {
    const { frame } = this.live;
    this.ariaBusy = String(this.live.busy);
    if (!frame) return;
    const images = frame.difference ? [frame.difference] : [frame.main.image, frame.other?.image];
    this.canvases.forEach((canvas, i) => images[i] && paint(canvas, images[i]));
  }

  protected override render() {
    const { frame, error } = this.live;
    return html`${frame ? this.#picture(frame) : nothing}
    ${frame || error ? nothing : html`<p class="waiting note">${this.say(text.waiting)}</p>`}
    ${error ? html`<p class="notice error" role="alert">${error.message}</p>` : nothing}`;
  }

  #picture(frame: Frame) {
    const { live, say } = this;
    const { width, height } = frame.main.scene;
    const zoom = Math.min(this.room.width / width, this.room.height / height);
    const fills = Math.abs(width * zoom - this.room.width) + Math.abs(height * zoom - this.room.height) < 2;
    const size = fills ? this.room : { width: width * zoom, height: height * zoom };
    const wiped = frame.other !== undefined && !frame.difference;
    const { wipe, line, cursor } = live.options;
    const gestures = this.#gestures;
    return html`<div
        class="picture ${this.pixelated || zoom >= PIXELATED_ZOOM ? 'pixelated' : ''}"
        .style=${`width: ${size.width}px; height: ${size.height}px; background: ${this.#backdrop(frame)}`}
      >
        <div
          class="surface"
          role="application"
          tabindex="0"
          aria-label=${say(text.viewport)}
          aria-describedby="help"
          @pointerdown=${gestures.down}
          @pointermove=${gestures.move}
          @pointerup=${gestures.up}
          @pointercancel=${gestures.up}
          @wheel=${gestures.wheel}
          @keydown=${gestures.key}
        >
          <canvas
            role="img"
            aria-label=${this.alt || say(text.picture)}
            .style=${wiped ? `clip-path: inset(0 ${100 - wipe * 100}% 0 0)` : ''}
          ></canvas>
          ${
            wiped
              ? html`<canvas aria-hidden="true" .style=${`clip-path: inset(0 0 0 ${wipe * 100}%)`}></canvas>`
              : nothing
          }
        </div>
        ${cursor && live.inspected ? surfaceMarks(live.inspected, size) : nothing}
        ${wiped ? wipeHandle(live, size, say) : nothing}
        ${line ? lineHandles(live, line, size, say) : nothing}
        ${this.light ? lightHandle(live, size, say) : nothing}
      </div>
      <p id="help" hidden>${say(text.orbitHelp)} ${this.inspectable ? say(text.inspectHelp) : ''}</p>
      <div class="tags">${this.#tags(frame).map((tag) => html`<span class="tag">${tag}</span>`)}</div>`;
  }

  #tags({ main, other, difference }: Frame): string[] {
    const { say } = this;
    if (difference) return [say(text.difference)];
    if (other) return this.live.options.labels?.map((label) => say(label)) ?? [];
    return main.show === undefined ? [] : [say(text.showing, { name: main.info.variables[main.show].name })];
  }

  /** The sky over the ground, meeting at the camera's horizon. */
  #backdrop({ main: { scene } }: Frame): string {
    const { sky, options } = this.live;
    if (!options.backdrop || !sky) return 'none';
    const pitch = Math.asin(viewBasis(scene).back[1]);
    const horizon = 50 - (50 * Math.tan(pitch)) / Math.tan((scene.camera.fov / 2) * DEGREE);
    const [above, below] = sky.map((color) => cssColor(color as number[]));
    return `linear-gradient(${above} ${horizon - 1}%, ${below} ${horizon + 1}%)`;
  }
}

define('shade-view', ShadeView);

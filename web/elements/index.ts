/** Importing this module registers the elements. docs/studio.md describes them. */
export { ShadeDifferences } from './analysis/differences.ts';
export { DEFAULT_LINE, ShadePlot } from './analysis/plot.ts';
export { ShadeControls } from './controls/controls.ts';
export { ShadeCode } from './editor/code.ts';
export { ShadeEditor } from './editor/editor.ts';
export { engine, type EngineLoadOptions } from './engine/engine.ts';
export type { Frame, Picture, Variant } from './engine/frame.ts';
export { ShadeInspector } from './inspector/inspector.ts';
export { ShadeScope } from './scope.ts';
export { LiveScene, type Snapshot, type ViewOptions } from './state/live-scene.ts';
export type { Draft, DraftStore, Shader } from './state/shader-edits.ts';
export { ShadeView } from './view/view.ts';

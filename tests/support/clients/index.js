// Scenes of WebGL2's real clients. Each is a function that draws on a canvas, or gives back a canvas of its own.
import * as ogl from './ogl.js';
import * as addons from './three-addons.js';
import * as details from './three-details.js';
import * as effects from './three-effects.js';
import * as files from './three-files.js';
import * as geometry from './three-geometry.js';
import * as lights from './three-lights.js';
import * as materials from './three-materials.js';
import * as targets from './three-targets.js';
import * as twgl from './twgl.js';

export const [WIDTH, HEIGHT] = [256, 192];

export const needingGlobals = { ...files, ...twgl, smaa: effects.smaa };
export const scenes = {
  ...materials,
  ...lights,
  ...geometry,
  ...details,
  ...targets,
  ...effects,
  ...addons,
  ...ogl,
  ...needingGlobals,
};

/** The shaders in shaders/, by name. */
import shaders from 'virtual:shaders';
import type { ShaderSource } from './types.ts';

export const shaderLibrary: Readonly<Record<string, ShaderSource>> = shaders;
export const shaderNames: readonly string[] = Object.keys(shaders);

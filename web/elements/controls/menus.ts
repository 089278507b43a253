/** The menus of shaders, models and variables. */
import { modelNames } from '../../lib/models/names.ts';
import type { ShaderInfo } from '../../lib/types.ts';
import { sameJson } from '../state/scene-edits.ts';
import type { Shader } from '../state/shader-edits.ts';
import { menuField, type Choice } from '../ui/fields.ts';
import { catalogFor } from './catalog.ts';
import type { Context } from './param-controls.ts';
import { modelLabels, text } from './text.ts';

/** The names to offer: those asked for, else all, and always the current one. */
function offered({ args }: Context, all: readonly string[], current?: string): string[] {
  return [...new Set([...(args ?? all), ...(current === undefined ? [] : [current])])];
}

export function shaderMenu(context: Context) {
  const { live, info, say } = context;
  const { origin, edited, drafts } = live.shaders;
  const library = catalogFor(live)?.shaders ?? [];
  const names = offered(
    context,
    library.map(({ name }) => name),
    typeof origin === 'string' ? origin : undefined,
  );
  const others = drafts.map((draft) => draft.origin).filter((other) => !sameJson(other, origin));
  const sources = [...others, origin].filter((shader) => typeof shader !== 'string');
  const shaders: Shader[] = [...names, ...sources];

  const titleOf = (shader: Shader) => {
    if (typeof shader !== 'string') return say(text.ownShader, { number: sources.indexOf(shader) + 1 });
    const title =
      library.find(({ name }) => name === shader)?.title ?? (shader === origin ? info.title : undefined);
    return title ? say(title) : shader;
  };
  const keyOf = (shader: Shader) => (typeof shader === 'string' ? shader : `#${sources.indexOf(shader)}`);
  const choices = shaders.map((shader): Choice<string> => {
    const isEdited = shader === origin ? edited : others.includes(shader);
    return [keyOf(shader), isEdited ? say(text.edited, { name: titleOf(shader) }) : titleOf(shader)];
  });
  return menuField(say(text.shader), keyOf(live.shaders.wanted ?? origin), choices, (key) => {
    void live.shaders.choose(shaders.find((shader) => keyOf(shader) === key) ?? origin);
  });
}

export function modelMenu(context: Context) {
  const { live, scene, say } = context;
  const names = offered(context, [...modelNames, ...live.models.keys()], scene.model);
  const choices = names.map((name): Choice<string> => [name, say(modelLabels[name] ?? { en: name })]);
  return menuField(say(text.model), scene.model, choices, (model) => live.edit({ model }));
}

/** A name that is declared twice is told apart by its line. */
function variableChoices({
  variables,
}: ShaderInfo): (readonly [value: string, label: string, name: string])[] {
  return variables.map(({ name, range }, index) => {
    const twice = variables.some((other, i) => other.name === name && i !== index);
    return twice ? [String(index), `${name} (:${range.line})`, name] : [name, name, name];
  });
}

export function variableMenu({ live, info, say, args }: Context) {
  const all = variableChoices(info);
  const { shown } = live;
  const choices = all
    .filter(([, , name], index) => index === shown || (args?.includes(name) ?? true))
    .map(([value, label]): Choice<string> => [value, label]);
  const current = shown === undefined ? '' : all[shown][0];
  return menuField(say(text.show), current, [['', say(text.finalColor)], ...choices], (value) => {
    live.set({ show: value === '' ? undefined : all.findIndex(([key]) => key === value) });
  });
}

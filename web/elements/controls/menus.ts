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
  const { shaders } = live;
  const { origin, customShaders } = shaders;
  const titles = new Map(catalogFor(live)?.shaders.map(({ name, title }) => [name, title]));
  const names = offered(context, [...titles.keys()], typeof origin === 'string' ? origin : undefined);
  const all: Shader[] = [...names, ...customShaders];

  const numberOf = (shader: Shader) => customShaders.findIndex((custom) => sameJson(custom, shader)) + 1;
  const keyOf = (shader: Shader) => (typeof shader === 'string' ? shader : `custom-${numberOf(shader)}`);
  const choice = (shader: Shader): Choice<string> => {
    const current = sameJson(shader, origin);
    const name =
      typeof shader === 'string'
        ? say(titles.get(shader) ?? (current ? info.title : undefined) ?? { en: shader })
        : say(text.customShader, { number: numberOf(shader) });
    const edited = current ? shaders.edited : shaders.draftOf(shader) !== undefined;
    return [keyOf(shader), edited ? say(text.edited, { name }) : name];
  };
  return menuField(say(text.shader), keyOf(shaders.wanted ?? origin), all.map(choice), (key) => {
    void shaders.choose(all.find((shader) => keyOf(shader) === key) ?? origin);
  });
}

export function modelMenu(context: Context) {
  const { live, scene, say } = context;
  const names = offered(context, [...modelNames, ...live.models.keys()], scene.model);
  const choices = names.map((name): Choice<string> => [name, say(modelLabels[name] ?? { en: name })]);
  return menuField(
    say(text.model),
    scene.model,
    choices,
    (model) => void live.inTurn(() => live.useModel(model)),
  );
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

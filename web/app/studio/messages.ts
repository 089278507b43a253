/** What the studio has to say about opening things, laid over the top of the picture. */
import { html, nothing } from 'lit';
import { iconButton, type Say } from '../../elements/kit.ts';
import { text } from './text.ts';
import type { Workspace } from './workspace.ts';

export function messages(workspace: Workspace, say: Say, chooseFile: () => void) {
  const { problems, missingModel, loading } = workspace;
  const dismiss = iconButton('close', say(text.dismiss), () => workspace.dismiss());
  const failures = html`<div class="row notice error">
    <div class="grow">${problems.map((problem) => html`<p>${say(problem)}</p>`)}</div>
    ${dismiss}
  </div>`;
  const request = (name: string) =>
    html`<div class="row notice">
      <div class="row wrap grow">
        <p class="request">${say(text.needsModel, { name })}</p>
        <button class="button" @click=${chooseFile}>${say(text.chooseFile)}</button>
      </div>
      ${dismiss}
    </div>`;
  const progress = (name: string, fraction?: number) =>
    html`<label class="stack notice loading">
      ${say(text.loading, { name })}<progress value=${fraction ?? nothing}></progress>
    </label>`;
  return html`<div class="messages">
    <div role="alert">${problems.length > 0 ? failures : nothing}</div>
    <div role="status">
      ${missingModel ? request(missingModel) : nothing}
      ${loading ? progress(loading.name, loading.progress) : nothing}
    </div>
  </div>`;
}

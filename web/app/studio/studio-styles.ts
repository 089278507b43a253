import { css } from 'lit';

/** Three layouts: a phone's, one column beside the picture, and a column on each side. */
export const studioStyles = css`
  :host {
    display: grid;
    grid-template: 3.25rem minmax(0, 1fr) / minmax(0, 1fr);
    height: 100dvh;
    background: var(--shade-surface);
  }
  header.row {
    gap: 0.4rem;
    padding: 0 0.75rem 0 1rem;
    border-bottom: 1px solid var(--shade-line);
  }
  h1 {
    margin: 0 0.75rem 0 0;
    font-size: 1.0625rem;
    font-weight: 650;
    letter-spacing: -0.01em;
  }
  main {
    display: grid;
    grid-template:
      'stage' minmax(0, 5fr)
      'bar' auto
      'side' minmax(0, 6fr)
      'tools' auto / minmax(0, 1fr);
  }
  .sidebar {
    grid-area: side;
    overflow-y: auto;
    scrollbar-width: thin;
  }
  main:not([data-tool='controls']) .sidebar {
    display: none;
  }
  .stage {
    position: relative;
    grid-area: stage;
  }
  shade-view {
    position: absolute;
    inset: 0;
    isolation: isolate;
  }
  .bar {
    grid-area: bar;
    gap: 0.1rem;
    min-height: 2.8rem;
    padding: 0.35rem 0.5rem 0.35rem 0.75rem;
    border-block: 1px solid var(--shade-line);
  }
  .bar shade-controls {
    display: block;
  }
  .actions {
    gap: 0;
  }
  nav {
    display: flex;
    grid-area: tools;
    gap: 0.2rem;
    padding: 0.3rem;
    border-top: 1px solid var(--shade-line);
  }
  nav button {
    display: grid;
    flex: 1;
    gap: 0.15rem;
    justify-items: center;
    padding: 0.4rem 0 0.3rem;
    border: 0;
    border-radius: var(--shade-radius);
    background: none;
    color: var(--shade-muted);
    font: inherit;
    font-size: 0.75rem;
    font-weight: 500;
    cursor: pointer;
  }
  nav .icon {
    width: 1.3rem;
    height: 1.3rem;
    stroke-width: 1.5;
  }
  nav button:hover {
    background: var(--shade-sunken);
  }
  nav button[aria-pressed='true'] {
    background: var(--shade-accent-soft);
    color: var(--shade-accent);
  }
  .panel {
    display: flex;
    flex-direction: column;
    grid-area: side;
    min-height: 0;
  }
  .title {
    padding: 0.45rem 0.5rem 0 1rem;
  }
  h2 {
    font-size: 0.9375rem;
  }
  .body {
    --shade-sticky-top: -0.4rem;
    --shade-editor-height: none;
    flex: 1;
    min-height: 0;
    padding: 0.4rem 1rem 1rem;
    overflow-y: auto;
    scrollbar-width: thin;
  }
  shade-code {
    height: 100%;
  }
  .analysis shade-controls {
    grid-template-columns: minmax(0, 1fr);
  }
  .analysis .heading {
    margin: 0.25rem 0 -0.25rem;
    padding-top: 0.85rem;
    border-top: 1px solid var(--shade-line);
  }
  .prompt {
    position: absolute;
    bottom: 0.75rem;
    left: 50%;
    width: max-content;
    max-width: calc(100% - 1rem);
    border-radius: 1rem;
    font-size: 0.8125rem;
    translate: -50%;
  }
  .hint {
    padding: 0.35rem 0.9rem;
    background: #14171c;
    color: #e9ebef;
    text-align: center;
    pointer-events: none;
  }
  .messages {
    position: absolute;
    inset: 0 0.75rem auto;
    max-width: 34rem;
    max-height: 100%;
    margin: auto;
    overflow-y: auto;
    border-radius: var(--shade-radius);
  }
  .messages .notice {
    margin-top: 0.75rem;
  }
  .request {
    flex: 1 1 14rem;
  }
  .loading {
    gap: 0.35rem;
    background: var(--shade-surface);
    color: inherit;
  }
  progress {
    width: 100%;
    accent-color: var(--shade-accent);
  }
  .drop {
    position: fixed;
    inset: 0.75rem;
    display: grid;
    place-content: center;
    padding: 1rem;
    border: 2px dashed var(--shade-accent);
    border-radius: var(--shade-radius-large);
    background: color-mix(in srgb, var(--shade-accent-soft) 94%, transparent);
    font-size: 1.25rem;
    text-align: center;
    pointer-events: none;
  }

  @media (max-width: 39.99rem) {
    header.row {
      gap: 0.15rem;
      padding-inline: 0.75rem 0.5rem;
    }
    h1 {
      margin: 0;
      font-size: 1rem;
    }
    header .button {
      padding: 0 0.4rem;
    }
    .language {
      font-size: 0.8125rem;
    }
    .word,
    .title {
      position: absolute;
      width: 1px;
      height: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
    .title .button {
      display: none;
    }
    .prompt {
      bottom: 0.35rem;
      font-size: 0.75rem;
    }
    .hint {
      padding-block: 0.2rem;
    }
    .body {
      --shade-sticky-top: -0.75rem;
      padding: 0.75rem;
    }
  }

  @media (min-width: 40rem) {
    main {
      --side: 18.5rem;
      grid-template:
        'stage side tools' minmax(0, 1fr)
        'bar side tools' auto / minmax(0, 1fr) var(--side) 4.25rem;
    }
    main:not([data-tool='controls']) {
      --side: clamp(19rem, 46vw, 27rem);
    }
    .sidebar,
    .panel,
    nav {
      border-left: 1px solid var(--shade-line);
    }
    .bar {
      flex-wrap: wrap;
      border-bottom: 0;
    }
    .bar shade-controls {
      min-width: 11.75rem;
    }
    nav {
      flex-direction: column;
      border-top: 0;
    }
    nav button {
      flex: none;
      padding: 0.55rem 0 0.45rem;
    }
  }

  @media (min-width: 72rem) {
    main {
      --side: 0px;
      grid-template:
        'controls stage side tools' minmax(0, 1fr)
        'controls bar side tools' auto / 18rem minmax(0, 1fr) var(--side) 4.25rem;
    }
    main:not([data-tool='controls']) {
      --side: clamp(27rem, 31vw, 40rem);
    }
    main[data-tool='code'] {
      --side: clamp(27rem, 40vw, 52rem);
    }
    main[data-tool] .sidebar {
      display: block;
      grid-area: controls;
      border-right: 1px solid var(--shade-line);
      border-left: 0;
    }
    nav .controls {
      display: none;
    }
  }
`;

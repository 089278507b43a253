/** The page around a lesson, and the index of them all. */
import { attributes } from './blocks.ts';
import type { Lesson } from './markdown.ts';
import { escapeHtml, FOLDERS, ROOTS, studioUrl, WORDS, type Language } from './site.ts';

type Course = Record<Language, Lesson[]>;

const THEME_ICON = 'M10 3a7 7 0 100 14 7 7 0 000-14v14M10 6.5h5.8M10 10h7M10 13.5h5.8';

const withoutTags = (html: string) => html.replace(/<[^>]*>/g, '');
const withoutLinks = (html: string) => html.replace(/<\/?a\b[^>]*>/g, '');
const href = ({ slug }: Lesson) => `${encodeURIComponent(slug)}.html`;
const numbered = (lessons: Lesson[]) => lessons.filter(({ slug }) => slug !== 'index');

/** The page's script shows this once all the lesson's exercises have been passed. */
const doneBadge = ({ exercises, language }: Lesson) =>
  exercises.length > 0
    ? `<span class="done" data-exercises="${escapeHtml(exercises.join(' '))}" hidden>${WORDS[language].done}</span>`
    : '';

function page(lesson: Lesson, course: Course, content: string): string {
  const { language } = lesson;
  const [root, words] = [ROOTS[language], WORDS[language]];
  const other = language === 'en' ? 'ja' : 'en';
  const translation = course[other].find(({ slug }) => slug === lesson.slug);
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="${withoutTags(lesson.summary)}">
<title>${withoutTags(lesson.title)} · Shadescope</title>
<link rel="icon" href="${root}icon.svg">
<link rel="stylesheet" href="${root}${FOLDERS.en}Temml-Local.css">
<link rel="stylesheet" href="${root}course.css">
<link rel="stylesheet" href="${root}${FOLDERS.en}lessons.css">
<script src="${root}theme.js"></script>
<script type="module" src="${root}course.js"></script>
</head>
<body>
<header class="bar">
<a class="skip button" href="#content">${words.skip}</a>
<a class="brand" href="${studioUrl(language)}"><img src="${root}icon.svg" alt="" width="24" height="24"><span>Shadescope</span></a>
<nav aria-label="${words.site}">
<a href="index.html">${words.lessons}</a>
<a href="${studioUrl(language)}">${words.studio}</a>
<a id="language" lang="${other}" hreflang="${other}" href="${root}${FOLDERS[other]}${translation ? href(translation) : 'index.html'}">${WORDS[other].language}</a>
<button id="theme" type="button" aria-label="${words.theme}" title="${words.theme}"><svg viewBox="0 0 20 20" aria-hidden="true"><path d="${THEME_ICON}"/></svg></button>
</nav>
</header>
<noscript><p>${words.needsScript}</p></noscript>
${content}
</body>
</html>
`;
}

export function lessonPage(lesson: Lesson, course: Course): string {
  const words = WORDS[lesson.language];
  const lessons = numbered(course[lesson.language]);
  const index = lessons.indexOf(lesson);
  const entry = (each: Lesson) =>
    `<li><a href="${href(each)}"${each === lesson ? ' aria-current="page"' : ''}><span>${each.title}</span>${doneBadge(each)}</a></li>`;
  const neighbour = (each: Lesson | undefined, rel: string, label: string) =>
    each ? `<a rel="${rel}" href="${href(each)}"><span class="eyebrow">${label}</span>${each.title}</a>` : '';

  return page(
    lesson,
    course,
    `<div class="lesson">
<nav class="contents" aria-label="${words.lessons}"><ol>${lessons.map(entry).join('\n')}</ol></nav>
<main id="content">
<p class="eyebrow">${words.lesson(index + 1)}</p>
<h1>${lesson.title}</h1>
<p class="summary">${lesson.summary}</p>
${lesson.body}
<nav class="neighbours" aria-label="${words.neighbours}">
${neighbour(lessons[index - 1], 'prev', words.previous)}
${neighbour(lessons[index + 1], 'next', words.next)}
</nav>
</main>
</div>`,
  );
}

export function indexPage(index: Lesson, course: Course): string {
  const words = WORDS[index.language];
  const lessons = numbered(course[index.language]);
  const card = (lesson: Lesson, position: number) => `<li><a href="${href(lesson)}">
<canvas${attributes({ 'data-scene': JSON.stringify(lesson.scene ?? {}) })} aria-hidden="true"></canvas>
<p class="eyebrow">${words.lesson(position + 1)} ${doneBadge(lesson)}</p>
<h2>${lesson.title}</h2>
<p>${withoutLinks(lesson.summary)}</p>
</a></li>`;

  return page(
    index,
    course,
    `<main id="content" class="index">
<h1>${index.title}</h1>
<p class="summary">${index.summary}</p>
${index.body}
<ol class="cards">${lessons.map(card).join('\n')}</ol>
</main>`,
  );
}

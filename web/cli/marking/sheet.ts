/** Submissions as a CSV of names and links, the way a spreadsheet or a form saves it. */
import { CsvError, parse } from 'csv-parse/sync';
import { ShadescopeError } from '../../lib/errors.ts';
import { decodeLink, isLink } from '../../lib/link.ts';
import { quote, suggest } from '../../lib/text.ts';
import { shaderOf, type Submission } from './submission.ts';

export interface Columns {
  /** A heading, or a number from 1. */
  name?: string;
  link?: string;
}

type Row = string[];

const LINK_HEADING = /link|url|answer|submission|リンク|提出|解答|回答/i;
const NAME_HEADING = /^((your|full|student('s)?)[ _-]?)?name$|^student$|^(お?名前|氏名)$/i;
const PART_OF_NAME_HEADING = /^(first|last|given|family|sur)[ _-]?name$|^[姓名]$/i;

/** Spreadsheets separate with whichever suits their locale. The right one leaves the least beside each link. */
function parseRows(text: string): Row[] {
  let fault: CsvError | undefined;
  const readings = [',', ';', '\t', '|'].flatMap((delimiter) => {
    try {
      const rows = parse(text, {
        delimiter,
        record_delimiter: ['\r\n', '\n', '\r'],
        relax_column_count: true,
        relax_quotes: true,
        ltrim: true,
      }).map((row) => row.map((cell) => cell.trim()));
      return [{ rows, size: rows.flat().filter(isLink).join('').length }];
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      fault ??= error;
      return [];
    }
  });
  const best = readings.sort((a, b) => a.size - b.size).at(0);
  // A quote that is never closed spoils only the reading with the right separator.
  if (!best || (fault && best.rows.every((row) => row.length < 2))) throw new ShadescopeError(fault?.message);
  return best.rows;
}

/** Above the first link there may be a title, the headings, and students who handed in nothing. */
function findHeadings(rows: Row[]): number {
  const first = rows.findIndex((row) => row.some(isLink));
  const linkColumn = rows[first].findIndex(isLink);
  const above = rows.slice(0, first);
  const isFull = (row: Row) => Boolean(row[linkColumn]) && row.filter(Boolean).length > 1;
  const tests = [
    (row: Row) => row.some((cell) => NAME_HEADING.test(cell)),
    (row: Row) => LINK_HEADING.test(row[linkColumn]),
    () => true,
  ];
  const candidates = (row: Row) => isFull(row) && !row[linkColumn].includes('://');
  return (
    tests.map((test) => above.findIndex((row) => candidates(row) && test(row))).find((i) => i >= 0) ?? -1
  );
}

function chosenColumn(choice: string, headings: Row, width: number): number {
  const index = headings.findIndex((heading) => heading.toLowerCase() === choice.toLowerCase());
  if (index >= 0) return index;
  if (/^[1-9]\d*$/.test(choice) && Number(choice) <= width) return Number(choice) - 1;
  const help = headings.length > 0 ? suggest(choice, headings) : `Give a number from 1 to ${width}.`;
  throw new ShadescopeError(`There is no column ${quote(choice)}. ${help}`);
}

function findColumns(headings: Row, rows: Row[], chosen: Columns): { names: number[]; link: number } {
  const width = rows.reduce((most, row) => Math.max(most, row.length), headings.length);
  const all = Array.from({ length: width }, (_, column) => column);
  const labels = (columns: number[]) =>
    columns.map((i) => (headings[i] ? quote(headings[i]) : i + 1)).join(', ');

  const links = chosen.link
    ? [chosenColumn(chosen.link, headings, width)]
    : all.filter(
        (column) =>
          !NAME_HEADING.test(headings[column] ?? '') && rows.some((row) => isLink(row[column] ?? '')),
      );
  if (links.length > 1)
    throw new ShadescopeError(`Columns ${labels(links)} hold links. Choose one with --link-column.`);
  if (links.length === 0) throw new ShadescopeError('The links are in the column of names.');
  const [link] = links;
  if (chosen.name) return { names: [chosenColumn(chosen.name, headings, width)], link };

  const others = all.filter((column) => column !== link && rows.some((row) => row[column]));
  if (others.length === 0) throw new ShadescopeError('There is no column of names beside the links.');
  const headed = (pattern: RegExp) => others.filter((column) => pattern.test(headings[column] ?? ''));
  const [whole, parts] = [headed(NAME_HEADING), headed(PART_OF_NAME_HEADING)];
  if (whole.length === 1) return { names: whole, link };
  if (whole.length === 0 && parts.length > 0) return { names: parts, link };
  if (others.length === 1) return { names: others, link };
  throw new ShadescopeError(
    `Any of columns ${labels(others)} could hold the names. Choose one with --name-column.`,
  );
}

/** `headingRow` counts from 1, and is 0 if the sheet has none. */
export function submissionsInSheet(
  text: string,
  chosen: Columns,
): { submissions: Submission[]; headingRow: number } {
  if (text.includes('\0'))
    throw new ShadescopeError('This is not a text file. Save the sheet as "CSV UTF-8".');
  if (!isLink(text)) throw new ShadescopeError('No cell holds a Shadescope link, which has "#scene=" in it.');
  const rows = parseRows(text);
  const headingRow = findHeadings(rows) + 1;
  const body = rows.slice(headingRow);
  const { names, link } = findColumns(rows[headingRow - 1] ?? [], body, chosen);

  const submissions = body.flatMap((row, index) => {
    const source = `row ${headingRow + index + 1}`;
    const name = names
      .map((column) => row[column] ?? '')
      .join(' ')
      .trim();
    if (name.includes('\ufffd')) {
      throw new ShadescopeError(`The name in ${source} is not UTF-8. Save the sheet as "CSV UTF-8".`);
    }
    const read = () => {
      if (!row[link]) throw new ShadescopeError('No link was handed in.');
      if (row[link].split('#scene=').length > 2)
        throw new ShadescopeError('The cell holds more than one link.');
      return shaderOf(decodeLink(row[link]));
    };
    return name || row[link] ? [{ name, source, read }] : [];
  });
  return { submissions, headingRow };
}

import { code, quantity, text } from '@parapet/api-client';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { describe, expect, it } from 'vitest';
import { detailLines } from './details';
import { fit, span } from './line';
import { plain } from './paint';
import { printable, printableJson, printableLines } from './printable';
import { layOutTable } from './table';
import { textWidth } from './width';

const SEEDED = { seed: 7420, numRuns: 200 };
const awkward = fc.string({
  unit: fc.constantFrom(
    'a',
    ' ',
    '9',
    '日',
    '本',
    '🙂',
    '👩‍💻',
    '🇳🇴',
    '⚠️',
    '1️⃣',
    '─',
    '\xad',
    'e\u0301',
    '\x1b',
    '\x9b',
    '\u202e',
    '\n',
  ),
  maxLength: 60,
});

describe('text from outside', () => {
  it('shows escape sequences, line breaks and direction overrides', () => {
    expect(printable('a\x1b[2J\x9b\r\n\tb\u202egnp.exe')).toBe(
      'a\\x1b[2J\\x9b\\r\\n\\tb\\u202egnp.exe',
    );
  });

  it('leaves other scripts and joined emoji alone', () => {
    expect(printable('Zürich 東京 שלום 👩‍💻')).toBe('Zürich 東京 שלום 👩‍💻');
  });

  it('shows what would take no column, text hidden in tags, and a pile of marks', () => {
    expect(span('\u0301a\xadb\u2060c\u{e0041}').text).toBe(
      '\\u0301a\\u00adb\\u2060c\\udb40\\udc41',
    );
    expect(span(`z${'\u0336'.repeat(6)}`).text).toMatch(/^(\\u\w{4}){7}$/);
    const kept =
      'e\u0301 हिन्दी می\u200cشود 🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}';
    expect(span(kept).text).toBe(kept);
  });

  it('keeps the lines and tabs of a document, but no lone carriage return', () => {
    expect(printableLines('a\tb\r\nc\rd\x1b\n')).toBe('a\tb\nc\\rd\\x1b\n');
  });

  it('is measured as string-width measures it', () => {
    const anything = fc.oneof(awkward, fc.string({ unit: 'grapheme' }));
    fc.assert(
      fc.property(anything, (value) => {
        const shown = span(value).text;
        expect(textWidth(shown)).toBe(stringWidth(shown));
      }),
      SEEDED,
    );
  });

  it('keeps its value in JSON, with nothing left that a terminal obeys', () => {
    fc.assert(
      fc.property(awkward, (value) => {
        const json = printableJson(JSON.stringify({ value }));
        expect(JSON.parse(json)).toEqual({ value });
        expect(json).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
      }),
      SEEDED,
    );
  });

  it('fits any width exactly, wide characters included', () => {
    fc.assert(
      fc.property(awkward, awkward, fc.nat(50), (first, second, width) => {
        expect(stringWidth(plain(fit([span(first), span(second)], width)))).toBe(width);
      }),
      SEEDED,
    );
  });
});

describe('a table', () => {
  const columns = [
    { title: 'ID', cell: (row) => code(row.id) },
    { title: 'Name', cell: (row) => text(row.name), priority: 'main' },
    { title: 'Note', cell: (row) => text(row.note), priority: 'low' },
    { title: 'Count', cell: (row) => quantity(row.count) },
  ];
  const rows = [
    { id: 'k3v9x2m1q8z7', name: '東京の店', note: 'first', count: 1200 },
    { id: 'p0d4n6b5c1w2', name: 'A shop with a rather long name on it', note: null, count: 7 },
  ];
  const draw = (width) => {
    const { heading, row } = layOutTable(columns, rows, { width, now: new Date() });
    return [heading, row(0), row(1)].map(plain);
  };

  it('lines up wide characters, and figures on the right', () => {
    expect(draw(80)).toEqual([
      'ID            NAME                                  NOTE   COUNT',
      'k3v9x2m1q8z7  東京の店                              first  1,200',
      'p0d4n6b5c1w2  A shop with a rather long name on it  —          7',
    ]);
  });

  it('gives up minor columns and then the end of the main one, but never cuts an id', () => {
    expect(draw(51)).toEqual([
      'ID            NAME                            COUNT',
      'k3v9x2m1q8z7  東京の店                        1,200',
      'p0d4n6b5c1w2  A shop with a rather long nam…      7',
    ]);
  });
});

it("cuts a section's widest column rather than squeeze its last, and keeps an indent", () => {
  const cell = (words) => ({ kind: 'text', text: words }) as const;
  const rows = [['k'.repeat(90), '  indented value'].map(cell)];
  const details = { title: 'Keys', fields: {}, sections: [{ title: 'All', rows }] };
  expect(plain(detailLines(details, 40, new Date()).at(-1))).toBe(
    `${'k'.repeat(21)}…    indented value`,
  );
});

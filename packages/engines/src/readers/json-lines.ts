import { DETECTION_BYTES } from '@parapet/core';
import { CommonFields } from './common-fields';
import { recogniseByLines } from './detection';
import { JsonFlattener, UnreadableJson } from './flat-json';
import { holdsRecord, readEventLines } from './line-reader';
import type { ParsedEvent, Reader } from './reader';
import { TimeReader } from './times';

const OBJECT_START = /^\s*\{\s*"/;

export const jsonLinesReader: Reader<ParsedEvent> = {
  id: 'jsonl',
  title: 'JSON Lines',

  recognise({ lines, bytes }) {
    // Inside an array, or any other document, the objects are not the records of a log.
    if (/^\s*(?:\[\s*(?:\{|$)|\{\s*$)/.test(lines[0] ?? '')) return 'no';
    const firstIsCut = lines.length === 1 && bytes.length === DETECTION_BYTES;
    return recogniseByLines(
      lines.filter(holdsRecord),
      (line) => OBJECT_START.test(line) && (firstIsCut || line.trimEnd().endsWith('}')),
    );
  },

  async *read(source, context) {
    const times = new TimeReader(context);
    const common = new CommonFields(times);
    const flattener = new JsonFlattener();

    yield* readEventLines(source, context, (original, line) => {
      try {
        const fields = flattener.flatten(original);
        const derived = common.derive(fields, line);
        derived['event.dataset'] ??= 'json';
        const originalIsFlatJson = flattener.wasFlat && !common.irregular;
        return { fields, derived, original, originalIsFlatJson };
      } catch (error) {
        if (error instanceof UnreadableJson) return error.message;
        throw error;
      }
    });
    times.finish();
  },
};

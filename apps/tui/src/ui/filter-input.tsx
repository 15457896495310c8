import { completionsAt, placeAt } from '@parapet/api-client';
import { typeOfField, type ListShape } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { bind } from './keys/key-table';
import { TextInput } from './text-input';
import { NO_SUGGESTIONS, type Suggest } from './use-completion';

/** The line itself, and its suggestions. */
export const FILTER_INPUT_HEIGHT = 2;

export interface FilterPrompt {
  example: string;
  suggest: Suggest;
  /** Newest first. It is read each time that the prompt opens. */
  history?: () => string[];
  remember?: (typed: string) => void;
}

/** Completes a list's fields, and the values of those that have only a few. */
export function listPrompt({ fields }: ListShape): FilterPrompt {
  return {
    example: 'words, "a phrase", field:value, and, or, not',
    async suggest(before) {
      const place = placeAt(before) ?? { wants: 'field', start: before.length, typed: '' };
      if (place.wants === 'field' && (place.typed || before === ''))
        return { start: place.start, options: completionsAt(place, Object.keys(fields)) };
      if (place.wants !== 'value') return NO_SUGGESTIONS;
      const type = typeOfField(fields, place.field);
      const values = type === 'boolean' ? ['true', 'false'] : typeof type === 'object' ? type : [];
      return { start: place.start, options: completionsAt(place, values) };
    },
  };
}

export function FilterInput(props: {
  prompt: FilterPrompt;
  initial: string;
  width: number;
  onDone: (filter: string) => unknown;
  onCancel: () => void;
}): ReactElement {
  const { prompt, initial, width, onDone, onCancel } = props;
  const [history] = useState(() => prompt.history?.());
  return (
    <TextInput
      label="/"
      example={prompt.example}
      suggest={prompt.suggest}
      history={history}
      initial={initial}
      width={width}
      onDone={(typed) => {
        prompt.remember?.(typed);
        return onDone(typed.trim());
      }}
      cancel={bind('cancel', onCancel)}
    />
  );
}

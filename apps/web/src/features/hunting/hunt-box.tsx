import { placeAt, type Completion } from '@parapet/api-client';
import { Search, X } from 'lucide-react';
import { useId, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { Button, IconButton } from '../../ui/button';
import boxStyles from '../../ui/list/query-box.module.css';
import styles from './hunt-box.module.css';
import { useCompletions } from './use-completions';

interface HuntBoxProps {
  /** The query in force. What is typed replaces it on Enter. */
  value: string;
  /** Fields of the events in view, which the stored sample may lack. */
  fields: readonly string[];
  onSubmit: (q: string) => void;
}

export function HuntBox({ value, fields, onSubmit }: HuntBoxProps): ReactElement {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  // The caret is known only while completions are wanted.
  const [draft, setDraft] = useState<{ of: string; text: string; caret?: number }>({
    of: value,
    text: value,
  });
  if (draft.of !== value) setDraft({ of: value, text: value });
  const { text, caret } = draft;
  const place = caret === undefined ? undefined : placeAt(text.slice(0, caret));
  const completions = useCompletions(place, fields);
  const [chosen, choose] = useState<string>();
  const active = completions.findIndex(({ label }) => label === chosen);

  function write(next: string, at?: number): void {
    setDraft({ of: value, text: next, caret: at });
    choose(undefined);
  }

  function accept(completion: Completion): void {
    const before = text.slice(0, place?.start) + completion.text;
    flushSync(() => write(before + text.slice(caret), before.length));
    input.current?.setSelectionRange(before.length, before.length);
  }

  function submit(q: string): void {
    write(q);
    onSubmit(q.trim());
  }

  function press(event: KeyboardEvent<HTMLInputElement>): void {
    const { key, currentTarget } = event;
    const count = completions.length;
    const completion = completions[active];
    if (key === 'ArrowDown' && count === 0) write(text, currentTarget.selectionStart ?? undefined);
    else if (key === 'ArrowDown') choose(completions[(active + 1) % count]?.label);
    else if (key === 'ArrowUp' && count > 0) choose(completions.at(Math.max(active, 0) - 1)?.label);
    else if ((key === 'Enter' || key === 'Tab') && completion) accept(completion);
    else if (key === 'Escape' && count > 0) write(text);
    else {
      if (['ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(key)) write(text);
      return;
    }
    event.preventDefault();
  }

  return (
    <form
      role="search"
      aria-label="Hunt query"
      className={boxStyles.form}
      data-main
      onSubmit={(event) => {
        event.preventDefault();
        submit(text);
      }}
    >
      <div className={`${boxStyles.box} ${styles.anchor}`}>
        <Search />
        <input
          ref={input}
          role="combobox"
          aria-label="Hunt query"
          aria-autocomplete="list"
          aria-expanded={completions.length > 0}
          aria-controls={id}
          aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
          placeholder="Search threats, IOCs, campaigns..."
          spellCheck={false}
          autoComplete="off"
          autoCapitalize="off"
          value={text}
          onChange={({ target }) => write(target.value, target.selectionStart ?? undefined)}
          onKeyDown={press}
          onClick={() => write(text)}
          onBlur={() => write(text)}
        />
        {text && <IconButton small icon={X} label="Clear" onClick={() => submit('')} />}
        <ul
          id={id}
          role="listbox"
          aria-label="Completions"
          className={styles.completions}
          hidden={completions.length === 0}
        >
          {completions.map((completion, at) => (
            <li
              key={completion.label}
              id={`${id}-${at}`}
              role="option"
              aria-selected={at === active}
              onMouseDown={(event) => {
                // Or the box would lose the focus.
                event.preventDefault();
                accept(completion);
              }}
            >
              <code>{completion.label}</code>
              <span>{completion.detail}</span>
            </li>
          ))}
        </ul>
      </div>
      <Button type="submit" variant="primary">
        Hunt
      </Button>
    </form>
  );
}

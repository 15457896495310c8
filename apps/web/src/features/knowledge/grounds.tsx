import type { Ground } from '@parapet/core';
import type { ReactElement } from 'react';
import styles from './knowledge.module.css';

/** The words that put a group among the harmful ones, each with its source. */
export function Grounds({ grounds }: { grounds: readonly Ground[] }): ReactElement {
  // One sentence often ascribes several harms.
  const quotes = [...new Map(grounds.map((ground) => [ground.words, ground])).values()];
  const harmsIn = (words: string): string[] =>
    grounds.filter((ground) => ground.words === words).map(({ activity }) => activity);
  return (
    <>
      {quotes.map(({ words, source }) => (
        <blockquote key={words} className={styles.ground}>
          <strong>{harmsIn(words).join(', ')}:</strong> “{words}” <cite>{source}</cite>
        </blockquote>
      ))}
    </>
  );
}

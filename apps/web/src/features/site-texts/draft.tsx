import type { UseQueryResult } from '@tanstack/react-query';
import { Fragment, useState, type ReactElement, type ReactNode } from 'react';
import { Button } from '../../ui/button';
import { Row } from '../../ui/layout';
import { Notice } from '../../ui/notice';
import { toast } from '../../ui/toast';

export interface Editing<Text> {
  /** What the fields start from. */
  start: Text;
  /** The version that a save replaces. */
  version: number;
  onSaved: (saved: Text) => void;
  onRefused: () => boolean;
}

/** Keeps what is being typed when somebody else saves, and asks whose text shall stand. */
export function Draft<Text extends { version: number }>(props: {
  query: UseQueryResult<Text>;
  latest: Text;
  children: (editing: Editing<Text>) => ReactNode;
}): ReactElement {
  const { query, latest, children } = props;
  const [{ start, version }, setBase] = useState({ start: latest, version: latest.version });
  const startFrom = (text: Text): void => setBase({ start: text, version: text.version });

  function onSaved(saved: Text): void {
    startFrom(saved);
    toast({ title: 'Published' });
  }

  // While the live connection is down, a refusal is the only news of the other save.
  function onRefused(): boolean {
    void query.refetch();
    return false;
  }

  return (
    <>
      <Fragment key={start.version}>{children({ start, version, onSaved, onRefused })}</Fragment>
      {latest.version > version && (
        <Notice tone="medium">
          <Row>
            <span>Another administrator saved this text while you were editing.</span>
            <Button small onClick={() => startFrom(latest)}>
              Load theirs
            </Button>
            <Button small onClick={() => setBase({ start, version: latest.version })}>
              Keep mine
            </Button>
          </Row>
        </Notice>
      )}
    </>
  );
}

import type { ReactElement, ReactNode } from 'react';
import { Button } from '../../ui/button';
import { Copyable } from '../../ui/copy';
import { Notice } from '../../ui/notice';

/** A secret that the server will not give again. */
export function ShownOnce(props: {
  secret: string;
  label: string;
  onDone: () => void;
  children: ReactNode;
}): ReactElement {
  return (
    <>
      <Notice tone="info">{props.children} Copy it now: it is shown only once.</Notice>
      <Copyable text={props.secret} label={props.label} />
      <Button variant="primary" onClick={props.onDone}>
        Done
      </Button>
    </>
  );
}

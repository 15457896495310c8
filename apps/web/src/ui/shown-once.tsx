import type { ReactElement, ReactNode } from 'react';
import { Button } from './button';
import { Copyable } from './copy';
import { Notice } from './notice';

/** A secret that the server will not give again. */
export function ShownOnce(props: {
  secret: string;
  label: string;
  /** How to use it. */
  usage?: ReactNode;
  onDone: () => void;
  children: ReactNode;
}): ReactElement {
  return (
    <>
      <Notice tone="info">{props.children} Copy it now: it is shown only once.</Notice>
      <Copyable text={props.secret} label={props.label} />
      {props.usage}
      <Button variant="primary" onClick={props.onDone}>
        Done
      </Button>
    </>
  );
}

import type { Cell } from '@parapet/api-client';
import { NO_VALUE } from '@parapet/core';
import type { ReactNode } from 'react';
import { Badge } from './badge';
import { Muted } from './layout';
import { Observable } from './observable';
import { Ago, Time } from './time';

export function CellView({ cell }: { cell: Cell }): ReactNode {
  switch (cell.kind) {
    case 'none':
      return <Muted>{NO_VALUE}</Muted>;
    case 'code':
      return <code>{cell.text}</code>;
    case 'observable':
      return <Observable value={cell.text} defanged={cell.defanged} />;
    case 'ago':
      return <Ago time={cell.time} />;
    case 'time':
      return <Time time={cell.time} />;
    case 'badge':
      return <Badge label={cell.label} tone={cell.tone} />;
    case 'quantity':
      return cell.tone ? <Badge label={cell.text} tone={cell.tone} /> : cell.text;
    default:
      return cell.text;
  }
}

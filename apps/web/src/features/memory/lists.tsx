import {
  dumpBadge,
  dumpIsMoving,
  dumpSentence,
  memoryAnalysesView,
  memoryDumpsView,
  revealed,
} from '@parapet/api-client';
import {
  DUMP_IMPORT_FORMAT,
  formatCount,
  type MemoryAnalysis,
  type MemoryDump,
} from '@parapet/core';
import type { ReactElement, ReactNode } from 'react';
import { ViewList } from '../../ui/list/view-list';
import { Progress } from '../../ui/progress';
import { ImportButton } from '../imports/import-button';
import { DUMP_PARAMETER } from './memory-paths';

const NAMED_PROCESSES = 3;

export function UploadDump({ primary }: { primary?: boolean }): ReactElement {
  return (
    <ImportButton
      variant={primary ? 'primary' : 'plain'}
      label="Upload Dump"
      as={DUMP_IMPORT_FORMAT}
    />
  );
}

export function DumpProgress({ dump }: { dump: MemoryDump }): ReactNode {
  return (
    dumpIsMoving(dump) && <Progress label={dumpBadge(dump).label} percent={dump.progress * 100} />
  );
}

export function Dumps(): ReactElement {
  return (
    <ViewList
      view={memoryDumpsView}
      example="status:analyzing"
      emptyAction={<UploadDump />}
      detail={(dump) =>
        dump.interrupted || dump.error
          ? dumpSentence(dump)
          : dumpIsMoving(dump) && <DumpProgress dump={dump} />
      }
      opens={DUMP_PARAMETER}
    />
  );
}

function flaggedProcesses({ maliciousProcesses }: MemoryAnalysis): string {
  const names = maliciousProcesses
    .slice(0, NAMED_PROCESSES)
    .map(({ name, pid }) => `${revealed(name)} (${pid})`);
  const more = maliciousProcesses.length - names.length;
  return `${names.join(', ')}${more > 0 ? ` +${formatCount(more)} more` : ''}`;
}

export function Results(): ReactElement {
  return (
    <ViewList
      view={memoryAnalysesView}
      example="verdict:malicious"
      emptyAction={<UploadDump />}
      detail={flaggedProcesses}
      opens={DUMP_PARAMETER}
    />
  );
}

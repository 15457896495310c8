import {
  artefactParts,
  connectionsPart,
  custodyPart,
  detailPart,
  dumpBadge,
  dumpFacts,
  dumpSentence,
  matchPart,
  memoryBadge,
  memoryDumpsView,
  memorySentence,
  processesPart,
  revealed,
  stepsPart,
  valuesPart,
  worstFirst,
} from '@parapet/api-client';
import { useCall, useCallOnce } from '@parapet/api-client/react';
import {
  api,
  dumpHasEnded,
  type MemoryAnalysisDetail,
  type MemoryDump,
  type YaraMatch,
} from '@parapet/core';
import { Crosshair } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { LinkButton } from '../../ui/button';
import { Facts } from '../../ui/facts';
import { huntPath } from '../../ui/hunt-link';
import { Row } from '../../ui/layout';
import { ActionButtons } from '../../ui/list/row-actions';
import { SidePanel } from '../../ui/modal';
import { Loaded } from '../../ui/states';
import { useUrlState } from '../../ui/url-state';
import { useMay } from '../../ui/viewer';
import { HexView, useByteWindow } from '../reports/hex-view';
import { Parts } from '../reports/parts';
import { ReportTabs, type ReportTab } from '../reports/report-tabs';
import { HEX_TAB, NO_REPORT } from '../reports/report-url';
import { Grounds, OpenAlert, Verdict } from '../reports/verdict';
import { AttachVolatility } from './attach-volatility';
import { DumpProgress } from './lists';
import { DUMP_PARAMETER } from './memory-paths';

const INDICATOR_PLACES = 'dump.indicators';

function DumpBytes({ dump, matches }: { dump: MemoryDump; matches: YaraMatch[] }): ReactElement {
  const size = dump.sizeBytes ?? 0;
  const bytes = useCallOnce(api.memoryDumps.bytes, {
    params: { id: dump.id },
    query: useByteWindow(size),
  });
  return <HexView size={size} matches={matches} bytes={bytes} />;
}

function findingTabs(analysis: MemoryAnalysisDetail, hasHex: boolean): ReportTab[] {
  const { processes, networkConnections, matches, values, details } = analysis;
  const places = details.filter(({ id }) => id === INDICATOR_PLACES);
  const others = details.filter(({ id }) => id !== INDICATOR_PLACES);
  const artefacts = [...others.map(detailPart), ...artefactParts(analysis)];
  const tabs = [
    { label: 'Processes', count: processes.length, parts: processesPart(analysis) },
    { label: 'Connections', count: networkConnections.length, parts: connectionsPart(analysis) },
    { label: 'YARA', count: matches.length, parts: worstFirst(matches).map(matchPart) },
    {
      label: 'Indicators',
      count: values.length,
      parts: [...valuesPart(values), ...places.map(detailPart)],
    },
    { label: 'Artifacts', hidden: artefacts.length === 0, parts: artefacts },
  ];
  return tabs.map(({ parts, ...tab }) => ({
    ...tab,
    id: tab.label.toLowerCase(),
    content: <Parts hasHex={hasHex} parts={parts} />,
  }));
}

interface ReportProps {
  dump: MemoryDump;
  analysis?: MemoryAnalysisDetail;
  onDeleted: () => void;
}

function Report({ dump, analysis, onDeleted }: ReportProps): ReactElement {
  const hasHex = useMay()(api.memoryDumps.bytes, dump) && dump.stored;
  const { steps = [], reasons = [], matches = [] } = analysis ?? {};
  const tabs = [
    {
      id: 'dump',
      label: 'Dump',
      content: (
        <>
          <Facts facts={dumpFacts(dump, analysis)} />
          <Parts parts={[...stepsPart(steps), ...custodyPart(dump)]} />
        </>
      ),
    },
    ...(analysis ? findingTabs(analysis, hasHex) : []),
    {
      id: HEX_TAB,
      label: 'Hex',
      hidden: !hasHex,
      content: <DumpBytes dump={dump} matches={matches} />,
    },
  ];
  return (
    <>
      {(dump.status !== 'completed' || !analysis) && (
        <Verdict badge={dumpBadge(dump)} sentence={dumpSentence(dump)}>
          <DumpProgress dump={dump} />
        </Verdict>
      )}
      {analysis && <Verdict badge={memoryBadge(analysis)} sentence={memorySentence(analysis)} />}
      <Row>
        <OpenAlert id={analysis?.alertId} />
        {analysis?.query && (
          <LinkButton icon={Crosshair} to={huntPath(analysis.query)}>
            Hunt
          </LinkButton>
        )}
        {dumpHasEnded(dump) && <AttachVolatility dump={dump} />}
        <ActionButtons view={memoryDumpsView} item={dump} onDeleted={onDeleted} />
      </Row>
      <Grounds
        reasons={worstFirst(reasons)}
        unfinished={steps.filter(({ outcome }) => outcome !== 'finished')}
      />
      <ReportTabs tabs={tabs} />
    </>
  );
}

function Analysed({ id, ...report }: ReportProps & { id: string }): ReactElement {
  return (
    <Loaded query={useCall(api.memoryAnalyses.get, { params: { id } })}>
      {(analysis) => <Report {...report} analysis={analysis} />}
    </Loaded>
  );
}

function DumpPanel({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const found = useCall(api.memoryDumps.get, { params: { id } });
  const title = found.data ? revealed(found.data.fileName) : 'Memory dump';
  return (
    <SidePanel wide title={title} onClose={onClose}>
      <Loaded query={found}>
        {(dump) =>
          dump.analysisId ? (
            <Analysed id={dump.analysisId} dump={dump} onDeleted={onClose} />
          ) : (
            <Report dump={dump} onDeleted={onClose} />
          )
        }
      </Loaded>
    </SidePanel>
  );
}

export function SelectedDump(): ReactNode {
  const url = useUrlState();
  const id = url.get(DUMP_PARAMETER);
  const close = (): void => url.set({ ...NO_REPORT, [DUMP_PARAMETER]: null });
  return id && <DumpPanel id={id} onClose={close} />;
}

import {
  allReasons,
  analysisHasEnded,
  behaviourParts,
  detailPart,
  fileFacts,
  matchPart,
  revealed,
  sampleBadge,
  sampleFacts,
  sampleSentence,
  stepsPart,
  unfinishedSteps,
  valuesPart,
  worstFirst,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, type MalwareAnalysis, type MalwareAnalysisDetail } from '@parapet/core';
import type { ReactElement, ReactNode } from 'react';
import { Badge } from '../../ui/badge';
import { Facts } from '../../ui/facts';
import { Card, Muted } from '../../ui/layout';
import { SidePanel } from '../../ui/modal';
import { Progress } from '../../ui/progress';
import { RowItem, Rows } from '../../ui/rows';
import { Loaded } from '../../ui/states';
import { Ago } from '../../ui/time';
import { useUrlState } from '../../ui/url-state';
import { useMay } from '../../ui/viewer';
import { Parts } from '../reports/parts';
import { ReportTabs } from '../reports/report-tabs';
import { HEX_TAB, NO_REPORT } from '../reports/report-url';
import { Grounds, Verdict } from '../reports/verdict';
import { AnalysisActions } from './analysis-actions';
import { FileBytes, FileStrings } from './file-contents';
import { FileTree } from './file-tree';
import { ANALYSIS_PARAMETER } from './sample-paths';

/** Opens another analysis, or with null closes this one. */
function useShow(): (analysis: MalwareAnalysis | null) => void {
  const url = useUrlState();
  return (analysis) => url.set({ ...NO_REPORT, [ANALYSIS_PARAMETER]: analysis?.id ?? null });
}

function Related({ analyses }: { analyses: MalwareAnalysis[] }): ReactElement {
  const show = useShow();
  return (
    <Card>
      <Rows>
        {analyses.map((other) => (
          <RowItem
            key={other.id}
            before={<Badge {...sampleBadge(other)} />}
            title={`${revealed(other.fileName)}, by ${other.environment}`}
            detail={sampleSentence(other)}
            after={<Ago time={other.startTime} />}
            onOpen={() => show(other)}
          />
        ))}
      </Rows>
    </Card>
  );
}

function Report({ analysis }: { analysis: MalwareAnalysisDetail }): ReactElement {
  const { id, files, related, detonated } = analysis;
  const chosen = useUrlState().get('file');
  const file = files.find(({ index }) => String(index) === chosen) ?? files[0];
  const mayRead = useMay()(api.malwareAnalyses.bytes, analysis);
  const hasHex = mayRead && analysis.stored && Boolean(file?.size);
  const behaviour = detonated ? behaviourParts(analysis.findings) : [];
  const steps = [...analysis.steps, ...(file?.steps ?? [])];
  const { details = [], matches = [], values = [] } = file ?? {};
  const tabs = [
    {
      id: 'behaviour',
      label: 'Behaviour',
      hidden: !detonated || analysis.status !== 'completed',
      content:
        behaviour.length > 0 ? (
          <Parts parts={behaviour} />
        ) : (
          <Muted>The sandbox recorded nothing. The sample may not have run.</Muted>
        ),
    },
    {
      id: 'file',
      label: 'File',
      content: (
        <>
          <Facts facts={fileFacts(file ?? analysis)} />
          <Parts hasHex={hasHex} parts={details.map(detailPart)} />
        </>
      ),
    },
    {
      id: 'yara',
      label: 'YARA',
      count: matches.length,
      content: <Parts hasHex={hasHex} parts={worstFirst(matches).map(matchPart)} />,
    },
    {
      id: 'indicators',
      label: 'Indicators',
      count: values.length,
      content: <Parts hasHex={hasHex} parts={valuesPart(values)} />,
    },
    {
      id: 'strings',
      label: 'Strings',
      hidden: !hasHex,
      content: file && <FileStrings id={id} file={file} />,
    },
    {
      id: HEX_TAB,
      label: 'Hex',
      hidden: !hasHex,
      content: file && <FileBytes id={id} file={file} />,
    },
    {
      id: 'steps',
      label: 'Analysis',
      content: (
        <>
          <Facts facts={sampleFacts(analysis)} />
          <Parts parts={stepsPart(steps)} />
        </>
      ),
    },
    {
      id: 'related',
      label: 'Other Analyses',
      count: related.length,
      content: <Related analyses={related} />,
    },
  ];
  return (
    <>
      {file && files.length > 1 && <FileTree analysis={analysis} current={file} />}
      <ReportTabs key={file?.index} tabs={tabs} />
    </>
  );
}

function AnalysisPanel({ id }: { id: string }): ReactElement {
  const found = useCall(api.malwareAnalyses.get, { params: { id } });
  const show = useShow();
  const close = (): void => show(null);
  const title = found.data ? revealed(found.data.fileName) : 'Analysis';
  return (
    <SidePanel wide title={title} description={found.data?.typeName ?? undefined} onClose={close}>
      <Loaded query={found}>
        {(analysis) => (
          <>
            <Verdict badge={sampleBadge(analysis)} sentence={sampleSentence(analysis)}>
              {!analysisHasEnded(analysis) && <Progress label="Analysis" percent={null} />}
            </Verdict>
            <AnalysisActions analysis={analysis} onStarted={show} onDeleted={close} />
            <Grounds reasons={allReasons(analysis)} unfinished={unfinishedSteps(analysis)} />
            <Report key={id} analysis={analysis} />
          </>
        )}
      </Loaded>
    </SidePanel>
  );
}

export function SelectedAnalysis(): ReactNode {
  const id = useUrlState().get(ANALYSIS_PARAMETER);
  return id && <AnalysisPanel id={id} />;
}

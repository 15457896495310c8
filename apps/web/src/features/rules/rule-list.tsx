import {
  LOG_BADGES,
  RULE_KIND_NAMES,
  rulesView,
  switchedSentence,
  switchQuestion,
  viewQuery,
} from '@parapet/api-client';
import { usePage, useWrite } from '@parapet/api-client/react';
import { api, formatCount } from '@parapet/core';
import { Download } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { Button, LinkButton } from '../../ui/button';
import { confirm } from '../../ui/confirm';
import { CountStat } from '../../ui/count-stat';
import { Card, Row, Stack } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { saveLink } from '../../ui/save-file';
import { Select } from '../../ui/select';
import { Stats } from '../../ui/stat';
import { toast, toastFailure } from '../../ui/toast';
import { useUrlState } from '../../ui/url-state';
import { useMay, useViewer } from '../../ui/viewer';
import { SelectedRule } from './rule-panel';
import { RULE_PARAMETER } from './rule-paths';

/** Each is a field of the list, and a parameter of the URL. */
const FILTERS = [
  {
    field: 'kind',
    label: 'Kind',
    choices: [
      { id: '', label: 'Any kind' },
      ...Object.entries(RULE_KIND_NAMES).map(([id, label]) => ({ id, label })),
    ],
  },
  {
    field: 'enabled',
    label: 'State',
    choices: [
      { id: '', label: 'On or off' },
      { id: 'true', label: 'On' },
      { id: 'false', label: 'Off' },
    ],
  },
  {
    field: 'logs',
    label: 'Logs',
    choices: [
      { id: '', label: 'Any logs' },
      ...Object.entries(LOG_BADGES).map(([id, { label }]) => ({ id, label })),
    ],
  },
  {
    field: 'origin',
    label: 'Origin',
    choices: [
      { id: '', label: 'Any origin' },
      { id: 'own', label: 'Our own' },
      { id: 'built-in', label: 'Built in' },
      { id: 'source', label: 'From a source' },
      { id: 'shared', label: 'Shared' },
    ],
  },
];

const FIGURES = [
  { label: 'On', note: 'Matched against every new event or file', q: 'enabled:true' },
  {
    label: 'Without logs',
    note: 'On, with nothing to match',
    q: 'enabled:true and not logs:collected',
  },
  { label: 'Fired', note: 'Have opened an alert', q: 'alerts > 0' },
  { label: 'Off', note: 'Ready to be backtested', q: 'enabled:false' },
];

/** Acts on all the rules that the filter matches, on whichever page. */
function SwitchAll({ q, enabled }: { q: string; enabled: boolean }): ReactElement | null {
  const others = `enabled:${!enabled} and (${q})`;
  const { data, isPlaceholderData } = usePage(api.rules.list, { q: others, limit: 1 });
  const bulk = useWrite(api.rules.bulk);
  if (!useMay()(api.rules.bulk) || !data?.total) return null;
  const label = `Turn ${enabled ? 'on' : 'off'} ${formatCount(data.total)}`;
  const isBusy = bulk.isPending || isPlaceholderData;

  async function run(count: number): Promise<void> {
    if (isBusy || !(await confirm({ question: switchQuestion(enabled, count), action: label })))
      return;
    try {
      const counts = await bulk.mutateAsync({ body: { q: others, enabled } });
      toast({ title: switchedSentence(enabled, counts) });
    } catch (error) {
      toastFailure('No rule was changed', error);
    }
  }

  return (
    <Button aria-disabled={isBusy} onClick={() => void run(data.total)}>
      {label}
    </Button>
  );
}

export function RuleList(): ReactElement {
  const url = useUrlState();
  const org = useViewer().identity.organisation.id;
  const only = FILTERS.filter(({ field, choices }) =>
    choices.some(({ id }) => id && id === url.get(field)),
  )
    .map(({ field }) => `${field}:${url.get(field)}`)
    .join(' and ');
  const view = useMemo(() => ({ ...rulesView, only }), [only]);
  const q = viewQuery(view, url.get('q')) ?? '*';
  const kind = url.get('kind') === 'yara' ? 'yara' : 'sigma';
  const download = `${api.rules.export.path}?${new URLSearchParams({ q, kind, org })}`;
  return (
    <Stack>
      <Card>
        <Stats>
          {FIGURES.map((figure) => (
            <CountStat key={figure.label} {...figure} endpoint={api.rules.list} path="/rules" />
          ))}
        </Stats>
      </Card>
      <ViewList
        view={view}
        opens={RULE_PARAMETER}
        example="techniques:T1059* and severity >= high"
        emptyAction={<LinkButton to="/sources">Go to Sources</LinkButton>}
        toolbar={
          <Row>
            {FILTERS.map(({ field, ...filter }) => (
              <Select
                key={field}
                {...filter}
                value={url.get(field)}
                onChange={(id) => url.set({ [field]: id })}
              />
            ))}
            <SwitchAll q={q} enabled />
            <SwitchAll q={q} enabled={false} />
            <Button icon={Download} onClick={() => saveLink('', download)}>
              Export {RULE_KIND_NAMES[kind]}
            </Button>
          </Row>
        }
      />
      <SelectedRule />
    </Stack>
  );
}

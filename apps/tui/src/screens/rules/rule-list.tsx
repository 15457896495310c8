import { rulesView, switchedSentence, switchQuestion } from '@parapet/api-client';
import { useCall, useClient } from '@parapet/api-client/react';
import { api, mayCall, pluralise, type Rule, type RuleDetail } from '@parapet/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { backtestDetails, ruleDetails } from '../../details/rule';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import { bind, type Binding } from '../../ui/keys/key-table';
import { ListBrowser, type ListState } from '../../ui/list-browser';
import type { NamedView } from '../../ui/named-view';
import { useShell } from '../../ui/shell-context';
import type { ScreenProps } from '../../ui/space';
import { useRowKeys, useStartAction } from '../../ui/use-row-keys';

/** Leaving it cancels the backtest. */
function BacktestPanel({
  item: { title, text },
  ...place
}: DetailsProps<RuleDetail>): ReactElement {
  const client = useClient();
  const { data, error } = useQuery({
    queryKey: ['backtest', text],
    queryFn: ({ signal }) => client.call(api.rules.backtest, { body: { text }, signal }),
    gcTime: 0,
    retry: false,
  });
  const details = data && backtestDetails(data);
  return <DetailsPanel title={`Backtest: ${title}`} details={details} error={error} {...place} />;
}

function RuleDetails({ item, ...place }: DetailsProps<Rule>): ReactElement {
  const { identity } = useShell();
  const [isTesting, setIsTesting] = useState(false);
  const { data: rule, error } = useCall(api.rules.get, { params: { id: item.id } });
  const keys = useRowKeys(rulesView, rule ?? item);
  if (rule && isTesting)
    return <BacktestPanel item={rule} size={place.size} onBack={() => setIsTesting(false)} />;
  const test = mayCall(identity, api.rules.backtest)
    ? [bind('backtest', () => setIsTesting(true))]
    : [];
  const details = rule && ruleDetails(rule);
  return (
    <DetailsPanel
      title="Rule"
      details={details}
      error={error}
      keys={[...test, ...keys]}
      {...place}
    />
  );
}

function RuleList({ size }: ScreenProps): ReactElement {
  const { identity, choose } = useShell();
  const start = useStartAction<object>();
  const endpoint = api.rules.bulk;

  function keys({ filter, total }: ListState<Rule>): Binding[] {
    if (total === 0 || !mayCall(identity, endpoint)) return [];
    const options = [true, false].map((enabled) => {
      const label = enabled ? 'Turn on' : 'Turn off';
      const body = { q: filter || '*', enabled };
      const pick = (): void =>
        start(
          {
            label,
            key: '',
            endpoint,
            confirm: () => switchQuestion(enabled, total),
            run: async (client) => switchedSentence(enabled, await client.call(endpoint, { body })),
          },
          {},
        );
      return { label, pick };
    });
    return [bind('bulk', () => choose({ title: pluralise(total, 'listed rule'), options }))];
  }

  return <ListBrowser view={rulesView} keys={keys} Details={RuleDetails} size={size} />;
}

export const RULES_VIEW: NamedView = {
  name: 'rules',
  aliases: ['sigma', 'yara'],
  about: 'Sigma and YARA rules',
  web: '/rules',
  list: rulesView,
  Screen: RuleList,
};

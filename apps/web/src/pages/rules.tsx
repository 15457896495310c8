import { api } from '@parapet/core';
import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { ImportButton } from '../features/imports/import-button';
import { AttackMatrix } from '../features/rules/attack-matrix';
import { RuleList } from '../features/rules/rule-list';
import { EDIT_PARAMETER, editorPath, NEW_RULE, NEW_YARA_RULE } from '../features/rules/rule-paths';
import { LinkButton } from '../ui/button';
import { Stack } from '../ui/layout';
import { NotForRole } from '../ui/not-for-role';
import { onDemand } from '../ui/on-demand';
import { InChosenOrganisation } from '../ui/organisation-choice';
import { Page } from '../ui/page';
import { Tabs, type Tab } from '../ui/tabs';
import { useUrlState } from '../ui/url-state';
import { useMay, useViewer } from '../ui/viewer';

const RuleEditor = onDemand(() => import('../features/rules/editor/rule-editor'));

const TABS: Tab[] = [
  { id: 'rules', label: 'Rules', content: RuleList },
  { id: 'coverage', label: 'ATT&CK Coverage', content: AttackMatrix },
];

function Content({ editing }: { editing: string }): ReactElement {
  const may = useMay();
  if (!editing) return <Tabs tabs={TABS} />;
  if (!may(api.rules.create)) return <NotForRole what="The editor" needs={api.rules.create} />;
  return <RuleEditor key={editing} id={editing} />;
}

export default function RulesPage(): ReactElement {
  const editing = useUrlState().get(EDIT_PARAMETER);
  const may = useMay();
  const content = <Content editing={editing} />;
  return (
    <Page
      title="Rules"
      description="Sigma rules for events, and YARA rules for files and memory. A new or changed rule is matched against what is stored too."
      actions={
        !editing &&
        may(api.rules.create) && (
          <>
            <ImportButton label="Import rules" />
            <LinkButton icon={Plus} to={editorPath(NEW_YARA_RULE)}>
              New YARA rule
            </LinkButton>
            <LinkButton variant="primary" icon={Plus} to={editorPath(NEW_RULE)}>
              New rule
            </LinkButton>
          </>
        )
      }
    >
      {useViewer().seesAll ? (
        <Stack>
          <InChosenOrganisation needs={api.rules.list}>{content}</InChosenOrganisation>
        </Stack>
      ) : (
        content
      )}
    </Page>
  );
}

import { harmfulCampaignsView, harmfulGroupsView } from '@parapet/api-client';
import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { ACTIVE_NOTE } from '../features/knowledge/campaigns';
import { CoverageStat } from '../features/knowledge/coverage-stat';
import { EntityList } from '../features/knowledge/entity-list';
import { GlobalThreats } from '../features/knowledge/global-threats';
import { IntelFeeds } from '../features/knowledge/intel-feeds';
import { TerrorGroups } from '../features/knowledge/terror-groups';
import { CountStat } from '../ui/count-stat';
import { Card } from '../ui/layout';
import { Page } from '../ui/page';
import { Stats } from '../ui/stat';
import { Tabs, type Tab } from '../ui/tabs';

function TheirCampaigns(): ReactElement {
  return <EntityList view={harmfulCampaignsView} example="active:true" />;
}

const TABS: Tab[] = [
  { id: 'groups', label: 'Terror Groups', content: TerrorGroups },
  { id: 'campaigns', label: 'Active Campaigns', content: TheirCampaigns },
  { id: 'global', label: 'Global Threats', content: GlobalThreats },
  { id: 'feeds', label: 'Intel Feeds', content: IntelFeeds },
];

export default function CyberTerrorismPage(): ReactElement {
  return (
    <Page
      title="Cyber Terrorism Unit"
      description="Groups whose sources speak of extortion, sabotage or disruption. Parapet finds the words and quotes them; the judgement is yours."
    >
      <Card>
        <Stats>
          <CountStat
            label="Threat Groups"
            note="Each with its source's words"
            endpoint={api.knowledge.actors}
            only={harmfulGroupsView.only}
            path="/cyber-terrorism"
          />
          <CountStat
            label="Active Campaigns"
            note={ACTIVE_NOTE}
            endpoint={api.knowledge.campaigns}
            only={harmfulCampaignsView.only}
            q="active:true"
            path="/cyber-terrorism?tab=campaigns"
          />
          <CountStat
            label="Reports"
            note="From files and feeds"
            endpoint={api.knowledge.feed}
            q="type:report"
            path="/cyber-terrorism?tab=feeds"
          />
          <CoverageStat label="Surveillance Level" figure="surveillanceLevel" />
        </Stats>
      </Card>
      <Tabs tabs={TABS} />
    </Page>
  );
}

import type { ReactElement } from 'react';
import { DarkWebIntel } from '../features/dark-web/dark-web-intel';
import { DarkWebStat } from '../features/dark-web/dark-web-stat';
import { AllowList } from '../features/indicators/allow-list';
import { IndicatorList } from '../features/indicators/indicator-list';
import { IndicatorStat } from '../features/indicators/indicator-stat';
import { PasteButtons } from '../features/indicators/paste/paste-buttons';
import { RecentIndicators, SightedIndicators } from '../features/indicators/recent-indicators';
import { BlockLists } from '../features/indicators/sharing/block-lists';
import { ActiveCampaigns, ActiveCampaignsStat, Campaigns } from '../features/knowledge/campaigns';
import { Card, Pair, Stack } from '../ui/layout';
import { Page } from '../ui/page';
import { Stats } from '../ui/stat';
import { Tabs, type Tab } from '../ui/tabs';

function Overview(): ReactElement {
  return (
    <Pair>
      <RecentIndicators />
      <Stack>
        <ActiveCampaigns />
        <SightedIndicators />
      </Stack>
    </Pair>
  );
}

const TABS: Tab[] = [
  { id: 'overview', label: 'Overview', content: Overview },
  { id: 'iocs', label: 'IOC Analysis', content: IndicatorList },
  { id: 'campaigns', label: 'APT Campaigns', content: Campaigns },
  { id: 'dark-web', label: 'Dark Web Intel', content: DarkWebIntel },
  { id: 'allowed', label: 'Allow List', content: AllowList },
  { id: 'block-lists', label: 'Block Lists', content: BlockLists },
];

export default function AdvancedThreatIntelligencePage(): ReactElement {
  return (
    <Page
      title="Advanced Threat Intelligence"
      description="Every indicator is matched against every event, past and future."
      actions={<PasteButtons />}
    >
      <Card>
        <Stats>
          <IndicatorStat figure="total" />
          <IndicatorStat figure="malicious" />
          <ActiveCampaignsStat label="Active APT Campaigns" />
          <DarkWebStat />
          <IndicatorStat figure="highConfidence" />
          <IndicatorStat figure="sighted" />
        </Stats>
      </Card>
      <Tabs tabs={TABS} />
    </Page>
  );
}

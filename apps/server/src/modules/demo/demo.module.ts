import { Module, type Type } from '@nestjs/common';
import { OutboundModule } from '../../platform/outbound/outbound.module';
import type { ServerModule } from '../../platform/server-module';
import { AddressesModule } from '../addresses/addresses.module';
import { ScreeningModule } from '../addresses/screening/screening.module';
import { AlertsModule } from '../alerts/alerts.module';
import { CapturesModule } from '../captures/captures.module';
import { CasesModule } from '../cases/cases.module';
import { CredentialsModule } from '../credentials/credentials.module';
import { DarkWebModule } from '../dark-web/dark-web.module';
import { ExplorersModule } from '../explorers/explorers.module';
import { ImportsModule } from '../imports/imports.module';
import { IndicatorExportsModule } from '../indicator-exports/indicator-exports.module';
import { IndicatorsModule } from '../indicators/indicators.module';
import { IngestModule } from '../ingest/ingest.module';
import { KnowledgeModule } from '../knowledge/knowledge.module';
import { MemoryModule } from '../memory/memory.module';
import { MessagesModule } from '../messages/messages.module';
import { NotificationsModule } from '../notifications/notifications.module';
import { RulesModule } from '../rules/rules.module';
import { ResponsesModule } from '../responses/responses.module';
import { SavedHuntsModule } from '../saved-hunts/saved-hunts.module';
import { SiteTextsModule } from '../site-texts/site-texts.module';
import { SignInModule } from '../sign-in/sign-in.module';
import { SourcesModule } from '../sources/sources.module';
import { StatusPagesModule } from '../status-pages/status-pages.module';
import { WebsitesModule } from '../websites/websites.module';
import { DemoAccess } from './access/demo-access';
import { DemoCases } from './cases/demo-cases';
import { DemoTickets } from './cases/demo-tickets';
import type { DemoPart } from './demo-part';
import { DemoService, PARTS_TOKEN } from './demo.service';
import { DemoHunts } from './hunts/demo-hunts';
import { DemoSharing } from './indicators/demo-sharing';
import { DemoKnowledge } from './knowledge/demo-knowledge';
import { DemoLeaks } from './leaks/demo-leaks';
import { DemoCountries } from './logs/demo-countries';
import { DemoLogs } from './logs/demo-logs';
import { DemoMemory } from './memory/demo-memory';
import { DemoModels } from './models/demo-models';
import { DemoNetwork } from './network/demo-network';
import { DemoChannel } from './notifications/demo-channel';
import { DemoSenders } from './senders/demo-senders';
import { DemoRules } from './rules/demo-rules';
import { DemoSamples } from './samples/demo-samples';
import { DemoSite } from './site/demo-site';
import { DemoSources } from './sources/demo-sources';
import { DemoStatusPage } from './status-pages/demo-status-page';
import { DemoTriage } from './triage/demo-triage';
import { DemoWallets } from './wallets/demo-wallets';
import { DemoWebsites } from './websites/demo-websites';

const DEMO_PARTS: Type<DemoPart>[] = [
  DemoCountries,
  DemoChannel,
  DemoAccess,
  DemoSite,
  DemoWebsites,
  DemoStatusPage,
  DemoSharing,
  DemoLeaks,
  DemoSources,
  DemoRules,
  DemoHunts,
  DemoLogs,
  DemoKnowledge,
  DemoModels,
  DemoSenders,
  DemoTickets,
  DemoCases,
  DemoTriage,
  DemoNetwork,
  DemoWallets,
  DemoMemory,
  DemoSamples,
];

@Module({
  imports: [
    AddressesModule,
    AlertsModule,
    CapturesModule,
    CasesModule,
    CredentialsModule,
    DarkWebModule,
    SignInModule,
    ExplorersModule,
    ImportsModule,
    IndicatorExportsModule,
    IndicatorsModule,
    IngestModule,
    KnowledgeModule,
    MemoryModule,
    MessagesModule,
    NotificationsModule,
    OutboundModule,
    RulesModule,
    ResponsesModule,
    SavedHuntsModule,
    ScreeningModule,
    SiteTextsModule,
    SourcesModule,
    StatusPagesModule,
    WebsitesModule,
  ],
  providers: [
    ...DEMO_PARTS,
    { provide: PARTS_TOKEN, inject: DEMO_PARTS, useFactory: (...parts: DemoPart[]) => parts },
    DemoService,
  ],
})
class DemoModule {}

export const demo: ServerModule = { module: DemoModule };

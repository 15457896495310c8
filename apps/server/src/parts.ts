import { accounts } from './modules/accounts/accounts.module';
import { activity } from './modules/activity/activity.module';
import { addresses } from './modules/addresses/addresses.module';
import { addressScreening } from './modules/addresses/screening/screening.module';
import { alerts } from './modules/alerts/alerts.module';
import { backups } from './modules/backups/backups.module';
import { captures } from './modules/captures/captures.module';
import { cases } from './modules/cases/cases.module';
import { credentials } from './modules/credentials/credentials.module';
import { darkWeb } from './modules/dark-web/dark-web.module';
import { demo } from './modules/demo/demo.module';
import { explorers } from './modules/explorers/explorers.module';
import { fundTraces } from './modules/fund-traces/fund-traces.module';
import { hunting } from './modules/hunting/hunting.module';
import { savedHunts } from './modules/saved-hunts/saved-hunts.module';
import { imports } from './modules/imports/imports.module';
import { indicatorExports } from './modules/indicator-exports/indicator-exports.module';
import { indicators } from './modules/indicators/indicators.module';
import { ingest } from './modules/ingest/ingest.module';
import { knowledge } from './modules/knowledge/knowledge.module';
import { memory } from './modules/memory/memory.module';
import { messages } from './modules/messages/messages.module';
import { models } from './modules/models/models.module';
import { network } from './modules/network/network.module';
import { notifications } from './modules/notifications/notifications.module';
import { retention } from './modules/retention/retention.module';
import { rules } from './modules/rules/rules.module';
import { responses } from './modules/responses/responses.module';
import { samples } from './modules/samples/samples.module';
import { sandboxes } from './modules/sandboxes/sandboxes.module';
import { signIn } from './modules/sign-in/sign-in.module';
import { siteTexts } from './modules/site-texts/site-texts.module';
import { singleSignOn } from './modules/single-sign-on/single-sign-on.module';
import { sources } from './modules/sources/sources.module';
import { statusPages } from './modules/status-pages/status-pages.module';
import { suricata } from './modules/suricata/suricata.module';
import { system } from './modules/system/system.module';
import { siteFiles } from './modules/websites/files/site-files.module';
import { websites } from './modules/websites/websites.module';
import { storage } from './platform/event-store/storage.module';
import { platform } from './platform/platform.module';
import type { ServerModule } from './platform/server-module';

/** All that the server is made of. */
export const PARTS: ServerModule[] = [
  // The platform comes first.
  platform,
  storage,
  accounts,
  activity,
  addresses,
  addressScreening,
  alerts,
  backups,
  captures,
  cases,
  credentials,
  darkWeb,
  demo,
  explorers,
  fundTraces,
  hunting,
  network,
  savedHunts,
  imports,
  indicatorExports,
  indicators,
  ingest,
  knowledge,
  memory,
  messages,
  models,
  notifications,
  retention,
  rules,
  responses,
  samples,
  sandboxes,
  signIn,
  siteTexts,
  singleSignOn,
  sources,
  statusPages,
  suricata,
  system,
  websites,
  siteFiles,
];

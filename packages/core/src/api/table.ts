import {
  accessSummaryEndpoints,
  loginAttemptEndpoints,
  userSessionEndpoints,
} from '../access/activity';
import { credentialEndpoints } from '../access/credentials';
import { polipusEndpoints } from '../access/polipus';
import { organisationEndpoints } from '../access/organisations';
import { sessionEndpoints, setupEndpoints } from '../access/sessions';
import { singleSignOnEndpoints } from '../access/single-sign-on';
import { tokenEndpoints } from '../access/tokens';
import { userEndpoints } from '../access/users';
import { addressEndpoints } from '../addresses/analysis';
import { explorerEndpoints } from '../addresses/explorer';
import { addressLabelEndpoints } from '../addresses/label';
import { traceEndpoints } from '../addresses/trace';
import { cryptoTransactionEndpoints, ransomwarePaymentEndpoints } from '../addresses/transaction';
import { cryptoWalletEndpoints } from '../addresses/wallet';
import { alertEndpoints } from '../alerts/alert';
import { detectorEndpoints } from '../alerts/detector';
import { suppressionEndpoints } from '../alerts/suppression';
import { triageEndpoints } from '../alerts/triage';
import { auditEndpoints } from '../audit/audit-record';
import { backupEndpoints } from '../backups/backup';
import { captureEndpoints } from '../captures/capture';
import { caseEndpoints } from '../cases/endpoints';
import { caseSettingEndpoints } from '../cases/settings';
import { leakNoticeEndpoints } from '../dark-web/leak-notice';
import { watchedTermEndpoints } from '../dark-web/watched-term';
import { eventEndpoints } from '../events/event';
import { retentionEndpoints } from '../events/retention';
import { intakeEndpoints } from '../ingest/intake';
import { listenerEndpoints } from '../ingest/listener';
import { senderEndpoints } from '../ingest/sender';
import { huntEndpoints } from '../hunts/hunts';
import { savedHuntEndpoints } from '../hunts/saved-hunt';
import { importEndpoints } from '../imports/import';
import { indicatorEndpoints } from '../indicators/indicator';
import { indicatorMarkEndpoints, warningListEndpoints } from '../indicators/quality';
import { knowledgeEndpoints } from '../knowledge/endpoints';
import { blockListEndpoints, indicatorExportEndpoints } from '../indicators/sharing';
import { memoryAnalysisEndpoints } from '../memory/analysis';
import { memoryDumpEndpoints } from '../memory/dump';
import { memoryUploadEndpoints } from '../memory/upload';
import { messageEndpoints } from '../messages/message';
import { metricEndpoints } from '../metrics/metrics';
import { baselineEndpoints } from '../models/baseline';
import { modelEndpoints } from '../models/model';
import { networkEndpoints } from '../network/figures';
import { dnsQueryEndpoints } from '../network/lookup';
import { networkSessionEndpoints } from '../network/session';
import { networkThreatEndpoints } from '../network/threat';
import { legalPageEndpoints } from '../site-texts/legal-page';
import { siteTextEndpoints } from '../site-texts/site-texts';
import { channelEndpoints, deliveryEndpoints } from '../notifications/channel';
import { ruleEndpoints } from '../rules/endpoints';
import { responseActionEndpoints, responseEndpoints } from '../responses/response';
import { malwareAnalysisEndpoints } from '../samples/analysis';
import { sandboxEndpoints, sandboxEnvironmentEndpoints } from '../samples/sandbox';
import { sourceEndpoints } from '../sources/endpoints';
import { publicStatusEndpoints } from '../status-pages/public-status';
import { statusPageEndpoints } from '../status-pages/status-page';
import { jobEndpoints } from '../system/job';
import { systemEndpoints } from '../system/system';
import { heartbeatEndpoints } from '../websites/heartbeat';
import { outageEndpoints } from '../websites/history';
import { maintenanceWindowEndpoints } from '../websites/maintenance';
import { monitoringLogEndpoints } from '../websites/monitoring-log';
import { siteFileEndpoints } from '../websites/site-files';
import { websiteEndpoints } from '../websites/website';

/** Every call of the API, by resource. */
export const api = {
  accessSummary: accessSummaryEndpoints,
  addresses: addressEndpoints,
  addressLabels: addressLabelEndpoints,
  alerts: { ...alertEndpoints, ...triageEndpoints, ...detectorEndpoints },
  audit: auditEndpoints,
  backups: backupEndpoints,
  baselines: baselineEndpoints,
  blockLists: blockListEndpoints,
  captures: captureEndpoints,
  caseSettings: caseSettingEndpoints,
  cases: caseEndpoints,
  channels: channelEndpoints,
  credentials: credentialEndpoints,
  cryptoTransactions: cryptoTransactionEndpoints,
  cryptoWallets: cryptoWalletEndpoints,
  deliveries: deliveryEndpoints,
  dnsQueries: dnsQueryEndpoints,
  events: eventEndpoints,
  explorers: explorerEndpoints,
  heartbeats: heartbeatEndpoints,
  hunts: huntEndpoints,
  imports: importEndpoints,
  indicatorExports: indicatorExportEndpoints,
  indicatorMarks: indicatorMarkEndpoints,
  indicators: indicatorEndpoints,
  intake: intakeEndpoints,
  jobs: jobEndpoints,
  knowledge: knowledgeEndpoints,
  leakNotices: leakNoticeEndpoints,
  legalPages: legalPageEndpoints,
  listeners: listenerEndpoints,
  loginAttempts: loginAttemptEndpoints,
  maintenanceWindows: maintenanceWindowEndpoints,
  malwareAnalyses: malwareAnalysisEndpoints,
  memoryAnalyses: memoryAnalysisEndpoints,
  memoryDumps: memoryDumpEndpoints,
  memoryUploads: memoryUploadEndpoints,
  messages: messageEndpoints,
  metrics: metricEndpoints,
  models: modelEndpoints,
  monitoringLogs: monitoringLogEndpoints,
  network: networkEndpoints,
  networkSessions: networkSessionEndpoints,
  networkThreats: networkThreatEndpoints,
  organisations: organisationEndpoints,
  outages: outageEndpoints,
  polipus: polipusEndpoints,
  publicStatus: publicStatusEndpoints,
  ransomwarePayments: ransomwarePaymentEndpoints,
  retention: retentionEndpoints,
  rules: ruleEndpoints,
  senders: senderEndpoints,
  responseActions: responseActionEndpoints,
  responses: responseEndpoints,
  sandboxEnvironments: sandboxEnvironmentEndpoints,
  sandboxes: sandboxEndpoints,
  savedHunts: savedHuntEndpoints,
  session: sessionEndpoints,
  sessions: userSessionEndpoints,
  setup: setupEndpoints,
  siteFiles: siteFileEndpoints,
  siteTexts: siteTextEndpoints,
  singleSignOn: singleSignOnEndpoints,
  sources: sourceEndpoints,
  statusPages: statusPageEndpoints,
  suppressions: suppressionEndpoints,
  system: systemEndpoints,
  tokens: tokenEndpoints,
  traces: traceEndpoints,
  users: userEndpoints,
  warningLists: warningListEndpoints,
  watchedTerms: watchedTermEndpoints,
  websites: websiteEndpoints,
} as const;

/** The unit by which clients are told that something changed, and fetch again. */
export type Resource = keyof typeof api;

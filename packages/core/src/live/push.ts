import type { RansomwarePayment } from '../addresses/transaction';
import type { Alert } from '../alerts/alert';
import type { Resource } from '../api/table';
import type { Import } from '../imports/import';
import type { SecurityMetrics } from '../metrics/metrics';
import type { Website } from '../websites/website';

export const LIVE_PATH = '/ws';

interface PushData {
  metrics_updated: SecurityMetrics;
  alert_opened: Alert;
  alert_updated: Alert;
  website_status_changed: Website;
  import_finished: Import;
  /** `ioc` is one of the `count` indicators that were added. */
  threat_intelligence_updated: { ioc: string; count: number; source: string };
  /** Nothing in the server sends this yet. */
  zero_day_detected: { exploitSignature: string };
  /** `id` is that of the alert, and `description` its title. */
  network_threat_detected: Pick<Alert, 'id' | 'severity' | 'description'>;
  ransomware_payment_detected: RansomwarePayment;
  /** Whoever shows one of these should fetch it again. */
  resources_changed: { resources: Resource[] };
  /** The answer to `{type: 'ping', data}`, with the same data. */
  pong: unknown;
}

export type Push = {
  [Type in keyof PushData]: { type: Type; data: PushData[Type] };
}[keyof PushData];

export { startServer, type RunningServer } from './start-server';
export type { ServeOptions } from './platform/config/config';
export { StartupError } from './platform/config/startup-error';
export { Clock } from './platform/time/clock';
export { RECOVERY_LIFETIME, recoveryLink } from './modules/accounts/recovery-link';
export * from './backups';
export { BackupError } from './platform/backup/manifest';
export type { BackupReport } from './platform/backup/verify';

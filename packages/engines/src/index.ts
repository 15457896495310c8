export * from './indicators';
export * from './readers/detection';
export * from './readers/event-readers';
export * from './readers/reader';
export * from './text/bytes';
export * from './text/lines';
export * from './text/read-report';
export * from './wallets';
export { isTimeZone } from './readers/time-zone';

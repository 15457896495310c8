export * from './readers/detection';
export * from './readers/reader';
export * from './text/bytes';
export * from './text/lines';
export * from './text/read-report';

export * from './dumps';
export * from './minidump';
export * from './volatility';

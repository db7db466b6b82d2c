export default {
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts', '.tsx'],
  transform: { '\\.tsx?$': '<rootDir>/__tests__/support/transform.cjs' },
  // A bound on hangs, not a measure of speed.
  testTimeout: 120_000,
  maxWorkers: '100%',
};

import { type CalibrationRecord, calibrationRecordSchema, findFalseFigures } from '../core/calibration-record.ts';
import { SetupError } from '../core/setup-error.ts';
import { decodeText } from '../fixtures/decode.ts';
import { readJson } from './files.ts';

const HINT =
  'Restore it from version control, or write a new one with `judge-exam calibrate`. Only "approver", "rationale" and "retired" are for a person to edit.';

export function readCalibration(path: string): CalibrationRecord {
  const record = readJson(path, {
    what: 'calibration record',
    hint: HINT,
    schema: calibrationRecordSchema,
    decode: decodeText,
  });
  const fields = findFalseFigures(record);
  if (fields.length === 0) return record;
  throw new SetupError(
    `The figures in the calibration record ${path} do not follow from its own answers: ${fields.join(', ')}.`,
    HINT,
  );
}

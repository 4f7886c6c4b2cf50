export { type Calibration, calibrate, type Score } from "./calibration.ts";
export { serveVerifier } from "./service.ts";
export { sourceOptionsOf, sourcePolicyOf } from "./settings.ts";

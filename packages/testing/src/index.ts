export { chooseBroker } from "./broker-choice.ts";
export { startTestBed, type TestBed } from "./test-bed.ts";

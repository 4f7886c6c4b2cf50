export { startTestBed, type TestBed } from "./test-bed.ts";

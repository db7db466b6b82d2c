import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as e}from"./chunk-XQ3UIOC2.js";import{b as t}from"./chunk-RDBVW6R7.js";import"./chunk-PQ7M7EY4.js";var p={async ask({a:o,b:s}){return t()({kind:"reply",text:e(o,s)?"SAME":"DIFFERENT"})}};export{p as fakeJudge};

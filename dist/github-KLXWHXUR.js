import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{c as a,d as b}from"./chunk-SCGIL3IH.js";import"./chunk-O7O2TSZI.js";import"./chunk-PQ7M7EY4.js";export{a as context,b as getOctokit};

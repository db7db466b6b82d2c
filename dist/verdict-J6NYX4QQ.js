import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as a,c as b}from"./chunk-5IA7Y7JB.js";import"./chunk-ADA77NZC.js";import"./chunk-6SCNVTZV.js";import"./chunk-X3BRC2AE.js";import"./chunk-O6YT6LL4.js";import"./chunk-PQ7M7EY4.js";export{a as decide,b as exitCodeOf};

import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as a,c as b,d as c}from"./chunk-RWVGMBOU.js";import"./chunk-ADA77NZC.js";import"./chunk-PKGBBNTD.js";import"./chunk-X3BRC2AE.js";import"./chunk-O6YT6LL4.js";import"./chunk-PQ7M7EY4.js";export{a as decide,c as exitCodeOf,b as isEarnedPass};

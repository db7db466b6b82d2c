import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-QEB5KCCL.js";import"./chunk-ATBPBDG7.js";import"./chunk-O6YT6LL4.js";import"./chunk-SPLPXYLV.js";export{b as fitMarkdown,a as writeMarkdown};

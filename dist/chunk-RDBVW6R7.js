import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function o(e){return{kind:"failure",cause:"timeout",action:"retry",message:`no reply within ${e/1e3} s`}}function r(){let e=performance.now();return t=>Object.assign(t,{latencyMs:performance.now()-e})}export{o as a,r as b};

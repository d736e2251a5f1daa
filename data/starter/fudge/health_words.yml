healthy: {percent: 100}
hurt: {percent: 90}
wounded: {percent: 70}
badly-wounded: {percent: 50}
maimed: {percent: 30}
failing: {percent: 10}
near-death: {percent: 0}

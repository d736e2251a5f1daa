# In this order on a d20. Each has the total hit points ÷ its divisor.
head: {faces: 2, divisor: 3, aim: -6, vital: true}
torso: {faces: 8, aim: -3, vital: true}
left-arm: {faces: 2, divisor: 2, rounded: down, aim: -3}
right-arm: {faces: 2, divisor: 2, rounded: down, aim: -3}
left-leg: {faces: 3, divisor: 2, aim: -3}
right-leg: {faces: 3, divisor: 2, aim: -3}

Odo: {description: A floury miller., money: 3 gc}

const js = require("@eslint/js");

module.exports = [
    js.configs.recommended,
    {
        rules: {
            // The type check knows the browser's names, and finds unknown ones.
            "no-undef": "off",
            eqeqeq: "error",
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": "error",
            "no-restricted-properties": [
                "error",
                ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
                    property,
                    message: "Users' text must stay text.",
                })),
            ],
        },
    },
];
